import { Budget } from './tiled/budget.js';

/** Columns and rows extend this far each way from the origin, so that a cell's key is a small integer. */
const REACH = 1 << 14;
const SPAN = 2 * REACH;

/** What to add to a key for the next cell along a row or down a column. Keys sort in reading order. */
export const NEXT = { column: 1, row: SPAN };

export function cellKey(column: number, row: number): number {
  if (!(Math.abs(column) < REACH - 1 && Math.abs(row) < REACH - 1))
    throw new Error(`it has something more than ${REACH - 2} tiles from its origin`);
  return (row + REACH) * SPAN + column + REACH;
}

export function columnOf(key: number): number {
  return (key % SPAN) - REACH;
}

export function rowOf(key: number): number {
  return Math.floor(key / SPAN) - REACH;
}

export interface CellBox {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** Greedily covers cells with rectangles, each as wide as possible and then as tall, so that a floor has no seams. */
export function mergeCells(cells: ReadonlySet<number>): CellBox[] {
  const left = new Set(cells);
  const boxes: CellBox[] = [];
  const isFree = (start: number, columns: number): boolean => {
    for (let i = 0; i < columns; i++) if (!left.has(start + i)) return false;
    return true;
  };
  const budget = new Budget();
  for (const key of Int32Array.from(cells).sort()) {
    if (!left.has(key)) continue;
    budget.spend('separate solid blocks');
    let [columns, rows] = [1, 1];
    while (left.has(key + columns)) columns++;
    while (isFree(key + rows * SPAN, columns)) rows++;
    for (let row = 0; row < rows; row++) for (let i = 0; i < columns; i++) left.delete(key + row * SPAN + i);
    boxes.push({ column: columnOf(key), row: rowOf(key), columns, rows });
  }
  return boxes;
}
