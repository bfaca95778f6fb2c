import { sql, type SqlBool } from 'kysely';
import { approvals } from '@shared/crib/approvals';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { checkedRange } from '@server/core/lists/filters';
import { listing, type Needed } from '@server/core/lists/listing';
import { notVoided } from '@server/stock/ledger/movements';
import { audited, awaitingAudit, requested, type SelectedEntry } from './entry-sources';
import { isOwn } from './own';

/** What is open is listed however old it is. What was decided is listed from `since` on, if that is given. */
function entries({ db, scope }: Reading, needed: Needed<string>, since?: number) {
  const sources = [awaitingAudit(scope, needed), requested(scope, since ?? Number.MAX_SAFE_INTEGER, needed)];
  if (since !== undefined) sources.push(audited(scope, since, needed));
  const union = sql<SelectedEntry>`(${sql.join(sources, sql` union all `)})`;
  return db.selectFrom(union.as('entry')).selectAll();
}

/** How many audits each of these people has failed. */
async function failedAuditsOf({ db }: Reading, userIds: readonly number[]) {
  const failures = new Map<number | null, number>();
  for (const ids of batches([...new Set(userIds)])) {
    const counted = await db
      .selectFrom('movement')
      .select(({ fn }) => ['holderId', fn.countAll<number>().as('total')])
      .where(sql<SqlBool>`movement.action = 'auditFail'`)
      .where('holderId', 'in', ids)
      .where(notVoided)
      .groupBy('holderId')
      .execute();
    for (const { holderId, total } of counted) failures.set(holderId, total);
  }
  return failures;
}

export const queue = listing(
  approvals.list,
  {
    query(reading, { status, open, beginTime, endTime }, needed) {
      const onlyOpen = status === 'unapproved' || open === 1;
      return entries(reading, needed, onlyOpen ? undefined : checkedRange(true, { beginTime, endTime }, reading).begin);
    },
    takesKeys: true,
    order: [
      ['open', 'desc'],
      ['at', 'desc'],
      ['key', 'desc'],
    ],
  },
  async (rows, reading) => {
    const returners = rows.flatMap(({ personId }) => personId ?? []);
    const failures = await failedAuditsOf(reading, returners);
    return rows.map((row) => ({
      ...row,
      placeName: row.place === 'grinder' ? reading.t('tool.place.grinder') : row.placeName,
      own: Number(isOwn(reading, row.personId, row.requesterId)),
      failedAudits: failures.get(row.personId) ?? 0,
    }));
  },
);
