// A still-good tool's remaining life, for whatever lists tools. Only a higher module knows what they have made.
import { sql } from 'kysely';
import type { Wear } from '@shared/stock/wear';
import type { Reading } from '@server/core/context';
import { hooksOf } from '@server/core/module';

declare module '@server/core/module' {
  interface Hooks {
    /** In per cent, by tool. One whose life is not known is left out. */
    lifeLeftOf: (reading: Reading, toolIds: readonly number[]) => Promise<ReadonlyMap<number | undefined, number>>;
  }
}

/** For a query that has `tool`. Still-good pieces are taken before all others, in the order of this. */
export const stillGoodId = sql<number | null>`case when tool.wear = 'good' then tool.id end`;

/** For a query of piles: their wear, if all their pieces have the same, and the still-good piece that is taken first. */
export const wearOfPile = [
  sql<Wear | null>`case when min(coalesce(tool.wear, '')) = max(tool.wear) then max(tool.wear) end`.as('wear'),
  sql<number | null>`min(${stillGoodId})`.as('stillGoodId'),
] as const;

/** Adds `lifeLeft`. It asks nothing unless some row has a still-good piece. */
export async function withLifeLeft<Row extends { stillGoodId?: number | null }>(reading: Reading, rows: Row[]) {
  const toolIds = [...new Set(rows.flatMap((row) => row.stillGoodId ?? []))];
  const [hook] = toolIds.length > 0 ? hooksOf(reading, 'lifeLeftOf') : [];
  const left = await hook?.(reading, toolIds);
  return rows.map((row) => Object.assign(row, { lifeLeft: left?.get(row.stillGoodId ?? 0) ?? null }));
}
