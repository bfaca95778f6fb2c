import type { CellObject } from 'xlsx';
import { isEmpty } from './cells';
import type { Grid } from './open-file';

/** Cells that were repeated from above, and so do not make a row by themselves. */
const repeated = new WeakSet<CellObject>();

/** A cell that is merged over several rows holds for each of them. One merged sideways belongs to its first column. */
export function fillMerged({ rows, merges }: Grid) {
  for (const { s, e } of merges) {
    const top = rows[s.r]?.[s.c];
    if (!top || isEmpty(top)) continue;
    const copy = { ...top };
    repeated.add(copy);
    for (let r = s.r + 1; r <= Math.min(e.r, rows.length - 1); r += 1) (rows[r] ??= [])[s.c] = copy;
  }
}

export const isRepeated = (cell: CellObject | undefined) => !!cell && repeated.has(cell);
export const isOwn = (cell: CellObject | undefined) => !isEmpty(cell) && !isRepeated(cell);
