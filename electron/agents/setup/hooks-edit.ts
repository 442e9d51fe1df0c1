// Claude Code, Codex, Gemini CLI and Cursor all keep `hooks: { EVENT: [entry] }` in a JSON file. An entry
// is a handler (Cursor), or a group of them under its own `hooks`.
import { isDeepStrictEqual } from 'node:util';
import { findNodeAtLocation, parseTree, type JSONPath } from 'jsonc-parser';
import { z } from 'zod';
import { AppError, describeIssues } from '../../../shared/errors';
import { editJsonc, parseJsonc, withRoot } from '../../platform/files/jsonc';
import { removeChild } from '../../platform/files/jsonc-splice';
import { fields, list, type Fields } from '../fields';
import type { ConfigEdit } from '../../setup/config-file';

export interface HooksSpec {
  file: string;
  /** Our entry for each event. */
  entries: Record<string, Fields>;
  /** Top-level keys that the file must have. */
  required?: Fields;
  isOurs: (command: string) => boolean;
}

const Config = z.looseObject({ hooks: z.record(z.string(), z.unknown()).nullish() });

export function hooksEdit({ file, entries, required = {}, isOurs }: HooksSpec): ConfigEdit {
  const read = (text: string): z.infer<typeof Config> => {
    const parsed = parseJsonc(text, file);
    const config = Config.safeParse(parsed === undefined ? {} : parsed);
    if (!config.success) throw new AppError('BAD_REQUEST', `${file}: ${describeIssues(config.error.issues)}`);
    return config.data;
  };
  const ours = (handler: unknown): boolean => {
    const { command } = fields(handler);
    return typeof command === 'string' && isOurs(command);
  };
  /** For each handler of ours, the largest part of the file that holds nothing else. */
  const ourPaths = (text: string): JSONPath[] =>
    Object.entries(read(text).hooks ?? {}).flatMap(([event, listed], _, events) =>
      list(listed).flatMap((entry, index, { length }) => {
        const handlers = list(fields(entry).hooks);
        const at = handlers.findIndex(ours);
        if (at < 0 && !ours(entry)) return [];
        if (handlers.length > 1) return [['hooks', event, index, 'hooks', at]];
        return [length > 1 ? ['hooks', event, index] : events.length > 1 ? ['hooks', event] : ['hooks']];
      }),
    );

  return {
    file,
    presence(text) {
      const { hooks } = read(text);
      const count = ourPaths(text).length;
      if (count === 0) return 'absent';
      const wanted = Object.entries(entries);
      // Through JSON, since the parser's objects have no prototype.
      const has = ([event, entry]: [string, Fields]): boolean =>
        list(hooks?.[event]).some((found) => isDeepStrictEqual(JSON.parse(JSON.stringify(found)), entry));
      return count === wanted.length && wanted.every(has) ? 'current' : 'stale';
    },
    add(text) {
      const config = read(text);
      let next = withRoot(text, file);
      for (const [key, value] of Object.entries(required))
        if (config[key] === undefined) next = editJsonc(next, [key], value);
      if (!config.hooks) next = editJsonc(next, ['hooks'], {});
      for (const [event, entry] of Object.entries(entries)) {
        const listed = config.hooks?.[event];
        if (Array.isArray(listed)) next = editJsonc(next, ['hooks', event, listed.length], entry, true);
        else if (listed === undefined || listed === null) next = editJsonc(next, ['hooks', event], [entry]);
        else throw new AppError('BAD_REQUEST', `${file}: hooks.${event}: expected an array`);
      }
      return next;
    },
    strip(text) {
      let next = text;
      for (let [at] = ourPaths(next); at; [at] = ourPaths(next)) {
        const shorter = cut(next, at);
        if (shorter === next) break;
        next = shorter;
      }
      return next;
    },
  };
}

function cut(text: string, at: JSONPath): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const value = tree && findNodeAtLocation(tree, at);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  return node ? removeChild(text, node) : text;
}
