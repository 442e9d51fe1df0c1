import { isPath } from '../../../../shared/places';
import type { Line } from '../line-window';
import { MAX_DETAIL_LINES } from '../report';
import type { Reader } from './block';

/** Linters list rows such as `3:7  error  text  rule` under a file's name. */
const ROWS = [
  {
    heading: /^(.+)$/,
    row: /^(?:line +)?(?<line>\d+)(?::| +col +)(?<column>\d+):? +(?<severity>error|warning|[✖×⚠])? *(?<message>\S.*?)(?: {2,}\(?(?<code>[\w@/-]+)\)?)?$/,
  },
  {
    heading: /^FILE: (.+)$/,
    row: /^(?<line>\d+) \| (?<severity>ERROR|WARNING) +\| (?:\[.\] )?(?<message>.+)/,
  },
  { heading: /^Line +(.+)$/, row: /^:?(?<line>\d+) {2,}(?<message>\S.*)/ },
];

/** A table may be long, so each row that was read remembers its file for those below it. */
const fileOfRow = new WeakMap<Line, string>();

export const readRow: Reader = (line, window) => {
  const form = ROWS.find(({ row }) => row.test(line.text));
  const row = form?.row.exec(line.text)?.groups;
  if (!form || !row?.message) return undefined;
  const isInTable = ({ text, role, indent }: Line): boolean =>
    form.row.test(text) || role === 'source' || role === 'verdict' || indent > line.indent + 4;
  const table = window.above(line, MAX_DETAIL_LINES, (each) => fileOfRow.has(each) || !isInTable(each));
  const [above] = window.above(table.at(-1) ?? line, 1);
  const file = above && (fileOfRow.get(above) ?? form.heading.exec(above.text)?.[1]);
  if (!file || !isPath(file)) return undefined;
  fileOfRow.set(line, file);
  const isWarning = /^[w⚠]/i.test(row.severity ?? '');
  return {
    kind: isWarning ? 'warning' : row.severity ? 'diagnostic' : 'lint',
    ...(isWarning && { bonus: 6 }),
    message: row.message,
    place: { file, line: Number(row.line), column: row.column ? Number(row.column) : null },
    code: row.code,
    first: line.number,
    last: line.number,
  };
};
