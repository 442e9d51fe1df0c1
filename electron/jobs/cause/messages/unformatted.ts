import { MAX_DETAIL_LINES } from '../report';
import type { Reader } from './block';

/** Formatters that only check name each file that they would change. */
const FORMATTERS = [
  // It says the same when it has mended the file, so any sign of trouble outranks it.
  { tool: 'dart format', names: /^Changed (.+\.dart)$/, bonus: -24 },
  { tool: 'deno fmt', names: /^from (.+\.\w+):$/, firstChange: /^(\d*) ?\| (?:[-+]|Text differed)/ },
];

export const readUnformatted: Reader = (line, window) => {
  for (const { tool, names, firstChange, bonus } of FORMATTERS) {
    const file = names.exec(line.text)?.[1];
    if (!file) continue;
    const diff = firstChange
      ? window.below(line, MAX_DETAIL_LINES, ({ text }) => !/^\d* ?\|/.test(text))
      : [];
    const change = firstChange?.exec(diff[0]?.text ?? '');
    if (change === null) continue;
    return {
      kind: 'lint',
      bonus,
      message: 'is not formatted',
      place: { file, line: Number(change?.[1] ?? 0), column: null },
      tool,
      first: line.number,
      last: diff.at(-1)?.number ?? line.number,
    };
  }
  return undefined;
};
