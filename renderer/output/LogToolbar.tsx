import { ArrowDownToLine, ChevronDown, ChevronUp, Copy, FileDiff, Save, WrapText } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { formatCount } from '../../shared/text';
import { act } from '../ui/api';
import { IconButton } from '../ui/IconButton';
import { showNotice } from '../ui/notices';
import { SearchField } from '../ui/SearchField';
import { MOD, useKeys } from '../ui/useKeys';
import { copyOutput } from './copy';
import type { LogSearch } from './useLogSearch';

interface Toggle {
  on: boolean;
  toggle: () => void;
}

interface LogToolbarProps {
  jobId: string;
  search: LogSearch;
  currentLine: number | undefined;
  onStep: (direction: 1 | -1) => void;
  onLeaveSearch: () => void;
  wrap: Toggle;
  /** It is set only while the job runs. */
  follow: Toggle | undefined;
  /** It is set only if the task has passed before. */
  onlyNew: Toggle | undefined;
}

export function LogToolbar(props: LogToolbarProps): ReactNode {
  const { jobId, search, currentLine, onStep, onLeaveSearch, wrap, follow, onlyNew } = props;
  const field = useRef<HTMLInputElement>(null);

  async function save(): Promise<void> {
    const reply = await act('saveOutput', { jobId });
    if (reply.ok && reply.data.path) showNotice({ text: `Saved to ${reply.data.path}` });
  }

  useKeys({
    'Mod+f': () => field.current?.select(),
    'Mod+s': () => void save(),
    c: () => void copyOutput(jobId),
    w: wrap.toggle,
    f: follow?.toggle,
    d: onlyNew?.toggle,
  });

  const none = !search.matches?.lines.length;
  return (
    <div className="log-toolbar">
      <SearchField
        ref={field}
        label="Search the output"
        placeholder="Search the output, or :line"
        title={`Search the output (${MOD}+F)`}
        value={search.query}
        onChange={search.setQuery}
        keys={{
          Enter: (shift) => onStep(shift ? -1 : 1),
          Escape() {
            search.setQuery('');
            onLeaveSearch();
          },
        }}
      />
      <span className="log-matches muted" role="status">
        {search.text && describeMatches(search, currentLine)}
      </span>
      {search.text && (
        <>
          <IconButton
            icon={ChevronUp}
            label="Previous match"
            shortcut="Shift+Enter"
            disabled={none}
            onClick={() => onStep(-1)}
          />
          <IconButton
            icon={ChevronDown}
            label="Next match"
            shortcut="Enter"
            disabled={none}
            onClick={() => onStep(1)}
          />
        </>
      )}
      <span className="log-tools">
        {onlyNew && (
          <IconButton
            icon={FileDiff}
            label="Only what is new since the last pass"
            shortcut="D"
            aria-pressed={onlyNew.on}
            onClick={onlyNew.toggle}
          />
        )}
        {follow && (
          <IconButton
            icon={ArrowDownToLine}
            label="Follow the output"
            shortcut="F"
            aria-pressed={follow.on}
            onClick={follow.toggle}
          />
        )}
        <IconButton
          icon={WrapText}
          label="Wrap lines"
          shortcut="W"
          aria-pressed={wrap.on}
          onClick={wrap.toggle}
        />
        <IconButton icon={Copy} label="Copy output" shortcut="C" onClick={() => void copyOutput(jobId)} />
        <IconButton icon={Save} label="Save output as…" shortcut={`${MOD}+S`} onClick={() => void save()} />
      </span>
    </div>
  );
}

function describeMatches({ matches }: LogSearch, currentLine = -1): string {
  if (!matches) return 'Searching…';
  if (matches.lines.length === 0) return 'No matches';
  const total = `${formatCount(matches.lines.length)}${matches.more ? '+' : ''}`;
  const index = matches.lines.indexOf(currentLine);
  return index < 0 ? `${total} found` : `${formatCount(index + 1)} of ${total}`;
}
