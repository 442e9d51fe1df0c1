import { readTextFile } from '../../platform/files/text-file';
import { processCommand } from '../task';
import { detected, type Detector } from './detected';
import { withPlainSpaces } from './stray-space';

/** In the order in which make looks for them. */
const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

export const make: Detector = {
  files: MAKEFILES,
  detect(_place, file, report) {
    const lines = (readTextFile(file) ?? '').split(/\r\n?|\n/);
    // A recipe, a variable's value and a comment may hold any text.
    const plain = withPlainSpaces(lines, file, report, (line) => line.replace(/^\t.*|[#=;$].*/, ''));
    return makeTargets(plain.join('\n')).map(({ name, detail }) =>
      detected('make', name, { command: processCommand('make', [name]), detail }),
    );
  },
};

export interface Target {
  name: string;
  /** The `## comment` after the rule, as self-documenting Makefiles have. */
  detail?: string;
}

const DEFINE = /^\s*(?:(?:export|override|private)\s+)*define\s/;
const DIRECTIVE = /^\s*(?:if(?:n?eq|n?def)|else|-?include|sinclude|export|unexport|override|vpath)\s/;
const RULE = /^([^\t:=#][^:=#]*):(?!:*=):?(.*)$/;
const TARGET_VARIABLE = /^[^#;=]*=/;
const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_+-]*$/u;
const PHONY_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_+./@-]*$/u;

/**
 * The targets that a person would ask for: no patterns, and no files unless they are `.PHONY`.
 * Read as text, since even `make -n` runs a Makefile's `$(shell …)`.
 */
export function makeTargets(text: string): Target[] {
  const targets = new Map<string, Target>();
  const phony = new Set<string>();
  let defining = 0;
  for (const line of text.replace(/\r\n?/g, '\n').replaceAll('\\\n', ' ').split('\n')) {
    if (DEFINE.test(line)) defining++;
    else if (/^\s*endef\b/.test(line)) defining = Math.max(0, defining - 1);
    if (defining > 0 || DIRECTIVE.test(line)) continue;
    const [, head, rest = ''] = RULE.exec(line) ?? [];
    if (!head || TARGET_VARIABLE.test(rest)) continue;
    const names = wordsBeforeExpansion(head);
    if (names.includes('.PHONY')) for (const name of rest.replace(/#.*/, '').split(/\s+/)) phony.add(name);
    const detail = /##(.*)/.exec(rest)?.[1]?.trim();
    for (const name of names) targets.set(name, { name, detail: detail || targets.get(name)?.detail });
  }
  return [...targets.values()].filter(
    ({ name }) => !MAKEFILES.includes(name) && (phony.has(name) ? PHONY_NAME : PLAIN_NAME).test(name),
  );
}

/** What follows a `$` may be inside a function call, such as `$(info some usage: …)`. */
function wordsBeforeExpansion(head: string): string[] {
  const words = head.trim().split(/\s+/);
  const expanded = words.findIndex((word) => word.includes('$'));
  return expanded < 0 ? words : words.slice(0, expanded);
}
