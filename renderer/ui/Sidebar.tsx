import type { LucideIcon } from 'lucide-react';
import { Fragment, useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { Select } from './Select';
import './sidebar.css';
import { useKeys } from './useKeys';
import { useWide } from './useWide';

export interface SidebarItem {
  key: string;
  title: string;
  icon: LucideIcon;
  /** It stands under this heading. Items of one group must follow each other. */
  group?: string;
  /** A count or an icon is shown at the right. */
  mark?: ReactNode;
  tooltip?: string;
}

interface SidebarLayoutProps {
  label: string;
  items: SidebarItem[];
  /** It is undefined while the page shows something else, such as the results of a search. */
  current: string | undefined;
  onSelect: (key: string) => void;
  header?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** In a narrow window the list becomes a drop-down above the page. */
export function SidebarLayout(props: SidebarLayoutProps): ReactNode {
  const { label, items, current, onSelect, header, footer, children } = props;
  const wide = useWide();
  const list = useRef<HTMLDivElement>(null);
  const index = items.findIndex(({ key }) => key === current);

  function step(by: number): void {
    const next = items[Math.max(0, Math.min(index + by, items.length - 1))];
    if (next) onSelect(next.key);
  }
  useKeys({ '[': () => step(-1), ']': () => step(1) });

  function onKeyDown(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1, End: Infinity, Home: -Infinity }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    step(by);
  }

  useEffect(() => {
    const button = list.current?.querySelector<HTMLElement>('[aria-current]');
    button?.scrollIntoView({ block: 'nearest' });
    if (list.current?.contains(document.activeElement)) button?.focus();
  }, [current]);

  return (
    <div className="split" data-wide={wide}>
      <nav className="sidebar" aria-label={label}>
        {header && <div className="sidebar-header">{header}</div>}
        {wide ? (
          <div ref={list} className="sidebar-list" onKeyDown={onKeyDown}>
            {items.map(({ key, title, icon: Icon, group, mark, tooltip }, place) => (
              <Fragment key={key}>
                {group !== items[place - 1]?.group && <div className="sidebar-group">{group}</div>}
                <button
                  type="button"
                  title={tooltip}
                  aria-current={key === current || undefined}
                  tabIndex={place === Math.max(0, index) ? 0 : -1}
                  onClick={() => onSelect(key)}
                >
                  <Icon size={15} aria-hidden />
                  <span className="ellipsis grow">{title}</span>
                  {mark}
                </button>
              </Fragment>
            ))}
          </div>
        ) : (
          <Select
            aria-label={label}
            value={current ?? ''}
            options={[
              ...(index < 0 ? [{ value: '', label: 'Results' }] : []),
              ...items.map(({ key, title }) => ({ value: key, label: title })),
            ]}
            onChange={onSelect}
          />
        )}
        {footer && <div className="sidebar-footer">{footer}</div>}
      </nav>
      {children}
    </div>
  );
}
