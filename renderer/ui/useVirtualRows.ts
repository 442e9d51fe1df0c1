import { useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { flushSync } from 'react-dom';

// Chromium caps an element near 33 million device pixels, so far rows may count for less than their height.
const MAX_SCROLL_PX = 4_000_000;

/**
 * `row` is at the top. With `at`, the row is held that far down the view (0 to 1) while rows around it
 * load or wrap, until the user scrolls. `end` holds the last row at the bottom.
 */
export type Position = { row: number; at?: number } | 'end';

export interface Range {
  first: number;
  /** The end is not included. */
  end: number;
}

export interface VirtualRows extends Range {
  /** These go on the element that scrolls. */
  scroller: { ref: RefObject<HTMLDivElement | null>; onScroll: () => void };
  block: RefObject<HTMLDivElement | null>;
  /** This much height is left above the block. */
  before: number;
  /** The whole is at least this high. It holds still as rows come and go, or a drag of the scrollbar would slip. */
  extent: number;
  position: Position;
  moveTo: (position: Position | ((from: Position) => Position)) => void;
  topRow: () => number;
  /** This scrolls no further than it takes to show the row. */
  reveal: (row: number) => void;
}

interface Options {
  total: number;
  /** The shortest row is this high. The browser's scroll anchoring absorbs the difference of taller ones. */
  rowHeight: number;
  /** This many rows are rendered beyond each edge. */
  overscan: number;
  initial: Position;
}

/** Only a few of any number of rows are rendered, in an element that scrolls natively. */
export function useVirtualRows({ total, rowHeight, overscan, initial }: Options): VirtualRows {
  const scroller = useRef<HTMLDivElement>(null);
  const block = useRef<HTMLDivElement>(null);
  const lastScrollTop = useRef(0);
  const [position, moveTo] = useState(initial);
  const [height, setHeight] = useState(window.innerHeight);

  const fit = Math.ceil(height / rowHeight);
  const wanted = position === 'end' ? total : position.row - Math.floor((position.at ?? 0) * fit);
  const top = Math.max(0, Math.min(wanted, total - fit));
  const first = Math.max(0, top - overscan);
  const end = Math.min(total, top + fit + overscan);
  const unit = Math.min(rowHeight, MAX_SCROLL_PX / total);

  const rowElement = (row: number): HTMLElement | undefined =>
    block.current?.children[row - first] as HTMLElement | undefined;

  useLayoutEffect(() => {
    const element = scroller.current!;
    const observer = new ResizeObserver(() => setHeight(element.clientHeight));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const element = scroller.current!;
    if (position === 'end') element.scrollTop = element.scrollHeight;
    else if (position.at === undefined) return;
    else {
      const row = rowElement(Math.min(position.row, total - 1));
      if (row) element.scrollTop = row.offsetTop - position.at * (element.clientHeight - row.offsetHeight);
    }
    lastScrollTop.current = element.scrollTop;
  });

  function topRow(): number {
    const { scrollTop } = scroller.current!;
    const rows = [...block.current!.children] as HTMLElement[];
    const found = rows.findIndex((row) => row.offsetTop + row.offsetHeight > scrollTop + 1);
    return first + Math.max(0, found);
  }

  function scrolledPosition(): Position {
    const { scrollTop, clientHeight, scrollHeight } = scroller.current!;
    const { offsetTop, offsetHeight } = block.current!;
    if (scrollTop > 0 && scrollHeight - clientHeight - scrollTop < 1) return 'end';
    if (scrollTop + clientHeight < offsetTop) return { row: Math.floor(scrollTop / unit), at: 0 };
    const below = scrollTop - offsetTop - offsetHeight;
    if (below > 0) return { row: end + Math.floor(below / unit), at: 0 };
    if (scrollTop < 1) return { row: 0, at: 0 };
    const row = topRow();
    const isFree = position !== 'end' && position.at === undefined;
    return isFree && Math.abs(row - position.row) < overscan / 3 ? position : { row };
  }

  function onScroll(): void {
    const { scrollTop } = scroller.current!;
    if (Math.abs(scrollTop - lastScrollTop.current) < 1) return;
    lastScrollTop.current = scrollTop;
    // This renders before the frame is painted, or a fast scroll would show a gap.
    flushSync(() => moveTo(scrolledPosition()));
  }

  function reveal(row: number): void {
    const { scrollTop, clientHeight } = scroller.current!;
    const element = rowElement(row);
    if (element ? element.offsetTop < scrollTop : row < first) moveTo({ row, at: 0 });
    else if (!element || element.offsetTop + element.offsetHeight > scrollTop + clientHeight)
      moveTo({ row, at: 1 });
  }

  return {
    scroller: { ref: scroller, onScroll },
    block,
    first,
    end,
    before: Math.round(first * unit),
    extent: Math.round(total * unit),
    position,
    moveTo,
    topRow,
    reveal,
  };
}

/** The range grows to whole steps, so that a small scroll needs no new read. */
export function widen({ first, end }: Range, step: number): Range {
  return { first: Math.max(0, Math.floor(first / step) - 1) * step, end: (Math.ceil(end / step) + 1) * step };
}
