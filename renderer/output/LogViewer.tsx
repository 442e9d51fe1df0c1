import {
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
} from 'react';
import { z } from 'zod';
import { omissionNotice } from '../../shared/output';
import type { Problem } from '../../shared/problem';
import { createSavedStore, useStore } from '../ui/store';
import { useKeys } from '../ui/useKeys';
import { VirtualScroller } from '../ui/VirtualScroller';
import { copyOutput } from './copy';
import { lineOfRow, rowOfLine, type LogShape } from './log-rows';
import { LogLine } from './LogLine';
import { LogToolbar } from './LogToolbar';
import { READING_HEIGHT, useLog } from './useLog';
import { nearestTo, stepFrom, useLogSearch } from './useLogSearch';
import { useNewLines } from './useNewLines';

export interface LogHandle {
  goToLine: (line: number) => void;
}

export interface LogViewerProps {
  ref: Ref<LogHandle>;
  jobId: string;
  running: boolean;
  problems: readonly Problem[];
  /** The log opens at this line, or without one at its end. */
  causeLine: number | undefined;
  /** The lines that tell the cause end here. */
  causeEndLine?: number;
  /** The same task has passed before. */
  hasLastPass?: boolean;
}

const wrapping = createSavedStore('wrap', z.boolean(), true);

export function LogViewer(props: LogViewerProps & { initialShape: LogShape }): ReactNode {
  const { ref, jobId, running, problems, causeLine, causeEndLine, hasLastPass, initialShape } = props;
  const { only, show: showOnlyNew, showAll } = useNewLines(jobId);
  const { shape, lines, rows } = useLog({ jobId, running, initialShape, initialLine: causeLine, only });
  const [currentLine, setCurrentLine] = useState(causeLine);
  const wrap = useStore(wrapping);
  const following = rows.position === 'end';
  const scroller = rows.scroller.ref;

  function goToLine(line: number | undefined): void {
    if (line === undefined) return;
    if (only && !only.includes(line)) showAll();
    setCurrentLine(Math.min(line, shape.totalLines - 1));
    rows.moveTo({ row: rowOfLine(shape, line), at: READING_HEIGHT });
  }
  useImperativeHandle(ref, () => ({ goToLine }));

  const lineInView = (): number =>
    following ? shape.totalLines : (lineOfRow(shape, rows.topRow()) ?? currentLine ?? 0);
  const search = useLogSearch(jobId, `${shape.totalLines} ${running}`, lineInView, (found) =>
    goToLine(
      currentLine !== undefined && found.includes(currentLine) ? currentLine : nearestTo(found, lineInView()),
    ),
  );

  // Rows get other numbers when lines are hidden or shown, and the chosen line stays in view.
  const shown = useRef(only);
  const onRowsChanged = useEffectEvent(() => {
    if (shown.current !== only) rows.moveTo({ row: rowOfLine(shape, currentLine ?? 0), at: READING_HEIGHT });
    shown.current = only;
  });
  useEffect(() => onRowsChanged(), [only]);

  // A job that fails while it is being followed goes to its error.
  const onCause = useEffectEvent(() => following && goToLine(causeLine));
  useEffect(() => void onCause(), [causeLine]);

  useEffect(() => {
    const match = scroller.current?.querySelector('[aria-current] mark');
    if (!wrap) match?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    // eslint-disable-next-line react-hooks/exhaustive-deps -- when the line is chosen, and again once it has been read
  }, [currentLine, search.matches, lines.has(currentLine ?? -1)]);

  useKeys({ o: () => scroller.current?.focus() });

  const isAllSelected = useRef(false);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Home' || event.key === 'End') {
      event.preventDefault();
      rows.moveTo(event.key === 'End' ? 'end' : { row: 0, at: 0 });
    }
    if (event.key === 'a' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      getSelection()?.selectAllChildren(rows.block.current!);
      isAllSelected.current = true;
    }
    // Here they scroll the output, and not the list.
    if (/^(Arrow|Page)/.test(event.key)) event.stopPropagation();
  }

  const problemAt = new Map(problems.map((problem) => [problem.logLine, problem]));
  return (
    <>
      <LogToolbar
        jobId={jobId}
        search={search}
        currentLine={currentLine}
        onStep={(direction) => goToLine(stepFrom(search.matches?.lines ?? [], currentLine ?? -1, direction))}
        onlyNew={
          hasLastPass
            ? { on: only !== undefined, toggle: only ? showAll : () => void showOnlyNew() }
            : undefined
        }
        onLeaveSearch={() => scroller.current?.focus()}
        wrap={{
          on: wrap,
          toggle() {
            rows.moveTo((from) =>
              from === 'end' || from.at !== undefined ? from : { row: rows.topRow(), at: 0 },
            );
            wrapping.set(!wrap);
          },
        }}
        follow={
          running
            ? { on: following, toggle: () => rows.moveTo(following ? { row: rows.topRow() } : 'end') }
            : undefined
        }
      />
      <VirtualScroller
        rows={rows}
        className="log mono"
        role="region"
        aria-label="Output"
        data-wrap={wrap}
        data-empty={shape.totalLines === 0 ? (running ? 'No output yet' : 'It printed nothing') : undefined}
        style={{ '--digits': String(shape.totalLines).length } as CSSProperties}
        onKeyDown={onKeyDown}
        onPointerDown={() => (isAllSelected.current = false)}
        onBlur={() => (isAllSelected.current = false)}
        onCopy={(event) => {
          if (!isAllSelected.current || only) return;
          event.preventDefault();
          void copyOutput(jobId);
        }}
      >
        {(row) => {
          const line = lineOfRow(shape, row);
          return line === null ? (
            <div key="omitted" className="log-omitted">
              {omissionNotice(shape.omitted?.count ?? 0)}
            </div>
          ) : (
            <LogLine
              key={line}
              jobId={jobId}
              line={line}
              spans={lines.get(line)}
              search={search.text}
              problem={problemAt.get(line)}
              current={line === currentLine}
              inCause={causeLine !== undefined && line >= causeLine && line <= (causeEndLine ?? causeLine)}
              followsGap={only !== undefined && row > 0 && only[row - 1] !== line - 1}
            />
          );
        }}
      </VirtualScroller>
    </>
  );
}
