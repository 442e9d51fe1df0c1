import { diffLines } from 'diff';
import { useMemo, type ReactNode } from 'react';
import { showInvisible, showInvisibleInBlock } from '../../shared/invisible';
import { pathBelow } from '../../shared/path-below';
import type { RequestDetails } from '../../shared/request';
import { formatCount } from '../../shared/text';

/** A hunk is a run of lines with the same mark. */
type Hunk = [mark: string, lines: string[]];

/** Past this, all of the old text is shown as removed and all of the new as added. */
const DIFF_MS = 300;

const linesOf = (text: string): string[] => (text ? text.replace(/\n$/, '').split('\n') : []);

function hunksOfEdit(before: string, after: string): Hunk[] {
  const changes = diffLines(before, after, { timeout: DIFF_MS, ignoreNewlineAtEof: true });
  if (!changes)
    return [
      ['-', linesOf(before)],
      ['+', linesOf(after)],
    ];
  return changes.map(({ added, removed, value }) => [added ? '+' : removed ? '-' : ' ', linesOf(value)]);
}

function hunksOfPatch(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  let isAboveHunks = /^@@/m.test(patch);
  for (const line of linesOf(patch)) {
    if (line.startsWith('@@')) isAboveHunks = false;
    // Before the first hunk, `---` and `+++` name the file.
    const isHeader = /^(---|\+\+\+) /.test(line) && isAboveHunks;
    const mark = isHeader ? '' : (/^[-+ ]/.exec(line)?.[0] ?? '');
    if (hunks.at(-1)?.[0] !== mark) hunks.push([mark, []]);
    hunks.at(-1)?.[1].push(line.slice(mark.length));
  }
  return hunks;
}

interface DiffProps {
  part: Extract<RequestDetails['parts'][number], { type: 'edit' | 'diff' }>;
  /** A file in this folder is named from there. Any other keeps its whole path, and so stands out. */
  workspace: string | undefined;
}

export function Diff({ part, workspace }: DiffProps): ReactNode {
  const hunks = useMemo(
    () =>
      part.type === 'edit'
        ? hunksOfEdit(showInvisibleInBlock(part.before), showInvisibleInBlock(part.after))
        : hunksOfPatch(showInvisibleInBlock(part.text)),
    [part],
  );
  const { file = '' } = part;
  const count = (wanted: string): string =>
    formatCount(hunks.reduce((sum, [mark, lines]) => sum + (mark === wanted ? lines.length : 0), 0));
  return (
    <figure className="request-diff">
      <figcaption className="mono">
        <span className="grow">
          {showInvisible(pathBelow(workspace, file)?.replace(/^[/\\]+/, '') || file)}
        </span>
        <span data-severity="success">+{count('+')}</span>
        <span data-severity="error">−{count('-')}</span>
      </figcaption>
      {hunks.map(([mark, lines], index) => (
        <pre key={index} data-mark={mark}>
          {lines.map((line) => `${mark || ' '} ${line}`).join('\n')}
        </pre>
      ))}
    </figure>
  );
}
