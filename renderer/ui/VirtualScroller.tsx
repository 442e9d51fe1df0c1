import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes';
import type { VirtualRows } from './useVirtualRows';

interface VirtualScrollerProps extends Omit<ComponentProps<'div'>, 'children'> {
  rows: VirtualRows;
  /** Each row must be one element, with a key that stays with its content. */
  children: (row: number) => ReactNode;
}

export function VirtualScroller({ rows, className, children, ...rest }: VirtualScrollerProps): ReactNode {
  return (
    <div className={classes('virtual', className)} tabIndex={0} {...rows.scroller} {...rest}>
      <div className="virtual-spacer" style={{ height: rows.before }} />
      <div className="virtual-block" ref={rows.block}>
        {Array.from({ length: rows.end - rows.first }, (_, offset) => children(rows.first + offset))}
      </div>
      <div className="virtual-extent" style={{ height: rows.extent }} />
    </div>
  );
}
