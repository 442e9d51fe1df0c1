import {
  applyEdits,
  getNodeValue,
  modify,
  parseTree,
  printParseErrorCode,
  visit,
  type JSONPath,
  type ParseError,
} from 'jsonc-parser';
import { AppError } from '../../../shared/errors';
import { LIMITS } from '../../../shared/limits';
import { readTextFile } from './text-file';

/** `file:line:column` of an offset in the text. */
export function placeOf(file: string, text: string, offset: number, firstLine = 1): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${file}:${lines.length + firstLine - 1}:${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** JSON with comments and trailing commas. A text that holds no value gives undefined. */
export function parseJsonc(text: string, file: string, firstLine = 1): unknown {
  refuseDeepNesting(text, file, firstLine);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new AppError('BAD_REQUEST', `${placeOf(file, text, first.offset, firstLine)}: ${cause}`);
  }
  return tree && getNodeValue(tree);
}

export function readJsoncFile(file: string): unknown {
  return parseJsonc(readTextFile(file) ?? '', file);
}

/** The text, with an empty object after its comments if it holds no value. */
export function withRoot(text: string, file: string): string {
  return parseJsonc(text, file) === undefined ? `${text.trim() && `${text}\n`}{}\n` : text;
}

/** The text with one value set, inserted or (if undefined) removed. Comments and layout stay. */
export function editJsonc(text: string, path: JSONPath, value: unknown, isArrayInsertion = false): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: indent[0] === ' ',
    tabSize: indent.length,
    eol: text.includes('\r\n') ? '\r\n' : '\n',
  };
  return applyEdits(text, modify(text, path, value, { formattingOptions, isArrayInsertion }));
}

function refuseDeepNesting(text: string, file: string, firstLine: number): void {
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth <= LIMITS.configDepth) return;
    throw new AppError(
      'BAD_REQUEST',
      `${placeOf(file, text, offset, firstLine)}: nested deeper than the limit of ${LIMITS.configDepth}`,
    );
  };
  const leave = (): void => void depth--;
  visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
}
