/* eslint-disable no-control-regex -- colour codes are this file's subject */
import Anser from 'anser';

export interface Span {
  text: string;
  /** A colour is written as `r, g, b`. */
  colour?: string;
  background?: string;
  /** Styles such as `bold`, `dim` and `italic` have spaces between them. */
  styles?: string;
}

const COLOUR_CODE = /\x1b\[[\d;:]*m/g;
// A line that changes colour at every letter would cost thousands of elements.
const MAX_CODES_IN_LINE = 400;

/** A colour holds from one line to the next, as in a terminal. */
export function colourLines(lines: readonly string[]): Span[][] {
  if (lines.length === 0) return [];
  const coloured: Span[][] = [[]];
  for (const chunk of Anser.ansiToJson(lines.map(simplify).join('\n'), { remove_empty: true })) {
    const look = {
      ...(chunk.fg && { colour: chunk.fg }),
      ...(chunk.bg && { background: chunk.bg }),
      ...(chunk.decorations.length > 0 && { styles: chunk.decorations.join(' ') }),
    };
    for (const [index, text] of chunk.content.split('\n').entries()) {
      if (index > 0) coloured.push([]);
      if (text) coloured.at(-1)!.push({ text, ...look });
    }
  }
  return coloured;
}

function simplify(line: string): string {
  let codes = 0;
  return line.replace(COLOUR_CODE, (code) => {
    codes += 1;
    if (codes >= MAX_CODES_IN_LINE) return codes === MAX_CODES_IN_LINE ? '\x1b[0m' : '';
    return code.includes(':') ? `\x1b[${code.slice(2, -1).split(';').map(withoutColons).join(';')}m` : code;
  });
}

/** Anser knows only semicolons: `38:2::9:8:7` is its `38;2;9;8;7`, and any underline is `4`. */
function withoutColons(parameter: string): string {
  const [kind = '', mode, ...values] = parameter.split(':');
  if (mode === undefined) return parameter;
  if (kind === '38' || kind === '48') return [kind, mode, ...values.slice(-3)].join(';');
  return kind === '4' && mode === '0' ? '24' : kind;
}
