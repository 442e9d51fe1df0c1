import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatCount } from '../../shared/text';

interface FoldProps {
  title: string;
  count?: number;
  startsOpen?: boolean;
  onToggle?: (open: boolean) => void;
  children: ReactNode;
}

/** What is folded away is not rendered, which keeps a page of hundreds of rows quick. */
export function Fold({ title, count, startsOpen = false, onToggle, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(startsOpen);
  function toggle(): void {
    setOpen(!open);
    onToggle?.(!open);
  }
  return (
    <div className="fold">
      <h2>
        <button type="button" aria-expanded={open} data-stop onClick={toggle}>
          <ChevronRight size={14} aria-hidden />
          <span className="ellipsis">{title}</span>
          {count !== undefined && <span className="count">{formatCount(count)}</span>}
        </button>
      </h2>
      {open && children}
    </div>
  );
}
