// Copilot CLI loads extensions only with this flag, or with all of its experimental features.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import { z } from 'zod';
import { AppError, describeIssues } from '../../../shared/errors';
import { editJsonc, parseJsonc, withRoot } from '../../platform/files/jsonc';
import { removeChild } from '../../platform/files/jsonc-splice';
import type { ConfigEdit } from '../../setup/config-file';

const FLAG = ['enabledFeatureFlags', 'EXTENSIONS'];
const Settings = z.looseObject({ enabledFeatureFlags: z.looseObject({}).optional() }).default({});

export function extensionsFlag(file: string): ConfigEdit {
  return {
    file,
    presence(text) {
      const settings = Settings.safeParse(parseJsonc(text, file));
      if (!settings.success)
        throw new AppError('BAD_REQUEST', `${file}: ${describeIssues(settings.error.issues)}`);
      return settings.data.enabledFeatureFlags?.EXTENSIONS === true ? 'current' : 'absent';
    },
    add: (text) => editJsonc(withRoot(text, file), FLAG, true),
    strip(text) {
      const tree = parseTree(text, [], { allowTrailingComma: true });
      const flag = tree && findNodeAtLocation(tree, FLAG)?.parent;
      const isAlone = flag?.parent?.children?.length === 1;
      const property = isAlone ? flag.parent?.parent : flag;
      return property ? removeChild(text, property) : text;
    },
  };
}
