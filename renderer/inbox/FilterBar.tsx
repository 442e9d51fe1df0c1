import { CheckCheck, ListFilter } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Filter } from '../../shared/api/inbox';
import { formatCount } from '../../shared/text';
import { useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import { SearchField } from '../ui/SearchField';
import { Select } from '../ui/Select';
import { SEVERITY_NAMES } from '../ui/SeverityIcon';
import { useKeys } from '../ui/useKeys';
import { markRead } from './changes';
import { changeFilter, chooseTab, tabOf, TABS, type Tab } from './filter';
import { SOURCE_NAMES } from './words';

const TAB_NAMES = Object.keys(TABS) as Tab[];

interface FilterBarProps {
  filter: Filter;
  /** Enter or Down in the search calls this. */
  onFirstResult: () => void;
  /** Esc calls this, anywhere in the bar. */
  onLeave: () => void;
  /** The bar takes the place of the tabs. */
  bulkBar: ReactNode;
}

export function FilterBar({ filter, onFirstResult, onLeave, bulkBar }: FilterBarProps): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const choices = useRef<HTMLDivElement>(null);
  const narrowedBy = [filter.project, filter.source, filter.severity].filter(Boolean).length;
  const [expanded, setExpanded] = useState(narrowedBy > 0);
  const waiting = useCall('status', {}, ['status', 'inbox']).data?.waiting;
  const projects = useCall('projects', expanded ? {} : null, ['inbox']).data ?? [];
  const current = tabOf(filter);

  const markAllRead = (): void => void markRead({ filter }, true);
  function focusChoices(): void {
    flushSync(() => setExpanded(true));
    choices.current?.querySelector('select')?.focus();
  }
  useKeys({
    '/': () => field.current?.select(),
    F: focusChoices,
    R: markAllRead,
    ...Object.fromEntries(
      TAB_NAMES.map((tab) => [TABS[tab].key, () => chooseTab(tab === current ? 'all' : tab)]),
    ),
  });

  return (
    <div
      className="filter-bar"
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || event.nativeEvent.isComposing || bulkBar) return;
        event.preventDefault();
        onLeave();
      }}
    >
      <div className="filter-line">
        <SearchField
          ref={field}
          label="Search notifications"
          placeholder="Search"
          value={filter.search ?? ''}
          onChange={(text) => changeFilter({ search: text || undefined })}
          keys={{
            Enter: onFirstResult,
            ArrowDown: onFirstResult,
            Escape() {
              if (filter.search) changeFilter({ search: undefined });
              onLeave();
            },
          }}
        />
        <IconButton
          className="filter-button"
          icon={ListFilter}
          label="Filter by project, source or severity"
          shortcut="Shift+F"
          aria-expanded={expanded}
          data-count={narrowedBy || undefined}
          onClick={() => setExpanded(!expanded)}
        />
        <IconButton icon={CheckCheck} label="Mark all read" shortcut="Shift+R" onClick={markAllRead} />
      </div>
      {expanded && (
        <div ref={choices} className="filter-line">
          <Choice
            label="Project"
            value={filter.project}
            names={[...new Set([...projects, filter.project ?? ''])]
              .filter(Boolean)
              .map((name) => [name, name])}
            onChange={(project) => changeFilter({ project })}
          />
          <Choice
            label="Source"
            value={filter.source}
            names={Object.entries(SOURCE_NAMES)}
            onChange={(source) => changeFilter({ source })}
          />
          <Choice
            label="Severity"
            value={filter.severity}
            names={Object.entries(SEVERITY_NAMES)}
            onChange={(severity) => changeFilter({ severity })}
          />
        </div>
      )}
      {bulkBar || (
        <div className="filter-line" role="group" aria-label="Show">
          {TAB_NAMES.map((tab) => (
            <Button
              key={tab}
              variant="quiet"
              title={`Shift+${TABS[tab].key}`}
              aria-pressed={tab === current}
              onClick={() => chooseTab(tab)}
            >
              {TABS[tab].title}
              {tab === 'waiting' && waiting ? <span className="count">{formatCount(waiting)}</span> : null}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value | undefined;
  /** Each pair is a value and its name. */
  names: string[][];
  onChange: (value: Value | undefined) => void;
}

function Choice<Value extends string>({ label, value, names, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <Select
      className="grow"
      aria-label={label}
      data-set={value !== undefined}
      value={value ?? ''}
      options={[['', value === undefined ? label : 'Any'], ...names].map(([value = '', label = '']) => ({
        value,
        label,
      }))}
      onChange={(chosen) => onChange((chosen as Value) || undefined)}
    />
  );
}
