import { sql } from 'kysely';
import type { Db } from '@server/core/db/schema';
import { total } from '@server/production/figures';

/** The pieces that the demo factory takes on an average day. */
export const dailyUse = 26;

export async function takenSince(db: Db, from: number) {
  const takes = db.selectFrom('movement').where('occurredAt', '>=', from).where('action', '=', 'take');
  return (await takes.select(total(sql`quantity`).as('pieces')).executeTakeFirstOrThrow()).pieces;
}
