export interface Slice<Item> {
  /** The first item is at this row. */
  first: number;
  items: readonly Item[];
}

/**
 * The shift is how far down the rows from `row` on have moved between two reads, or undefined if none is
 * in the second. It is the median, so one row that was sorted elsewhere does not count.
 */
export function shiftBetween(
  before: Slice<{ id: string }>,
  after: Slice<{ id: string }>,
  row: number,
): number | undefined {
  const rowOf = new Map(after.items.map(({ id }, offset) => [id, after.first + offset]));
  const start = Math.max(0, row - before.first);
  const shifts = before.items
    .slice(start, start + 3)
    .flatMap(({ id }, offset) => (rowOf.has(id) ? rowOf.get(id)! - (before.first + start + offset) : []))
    .sort((a, b) => a - b);
  return shifts[shifts.length >> 1];
}
