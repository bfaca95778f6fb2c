// The approvals' queue, a union of three selects. Returns are read off the tools and the ledger, so they cannot go stale.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { ProducedRow } from '@shared/core/api/list';
import { approvals } from '@shared/crib/approvals';
import { survivorOf } from '@server/catalogue/merged';
import type { Scope } from '@server/core/auth/scope';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import { checkedRange } from '@server/core/lists/filters';
import { listing, type Needed } from '@server/core/lists/listing';
import { notVoided } from '@server/stock/ledger/movements';
import { markedCode, toolInScope, toolPlaceName } from '@server/stock/ledger/piles';
import { isAmong, mayDecideOwn } from './keys';

type SelectedEntry = Omit<ProducedRow<typeof approvals.list>, 'own' | 'failedAudits'> & {
  requesterId: number | null;
};

const noText = sql`cast(null as text)`;
const noId = sql`cast(null as integer)`;

/** A union matches columns by position, so each select names them all and they are put in one order. */
function columns(
  needed: Needed<string>,
  given: Record<Exclude<keyof SelectedEntry, 'productName' | 'specification' | 'brandName'>, RawBuilder<unknown>>,
) {
  const product = {
    productName: sql`product."productName"`,
    specification: sql`product.specification`,
    brandName: sql`product."brandLabel"`,
  };
  const all = Object.entries({ ...given, ...product }).filter(([name]) => needed.columns?.has(name) ?? true);
  return sql.join(all.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, value]) => sql`${value} as ${sql.id(name)}`));
}

/** Keeps the rows whose id follows this kind in one of the needed keys. */
function amongKeys({ keys }: Needed<string>, kind: string, id: string, place = 1) {
  if (!keys) return sql`1 = 1`;
  const ids = keys.filter((key) => key.startsWith(kind)).map((key) => Number(key.split('-')[place]));
  return sql`${sql.ref(id)} in (${sql.join([0, ...ids])})`;
}

/** The same aliases as `toolsWithPlace`, for any row that names a place. */
function placeJoins(kind: string, id: string) {
  const is = (place: string, alias: string) =>
    sql`${sql.ref(kind)} = ${sql.lit(place)} and ${sql.ref(`${alias}.id`)} = ${sql.ref(id)}`;
  return sql`left join slot on ${is('slot', 'slot')}
    left join cabinet on cabinet.id = slot."cabinetId"
    left join storeroom on ${is('storeroom', 'storeroom')}
    left join "user" as keeper on ${is('person', 'keeper')}`;
}

/** A tool that is frozen is listed as a loss instead. */
const awaitingAudit = (scope: Scope, needed: Needed<string> = {}) => sql<SelectedEntry>`select ${columns(needed, {
  productId: sql`product.id`,
  key: sql`'tool-' || cast(min(tool.id) as text) || '-' || cast(tool."lastMovementId" as text)`,
  kind: sql`'return'`,
  status: sql`case when tool."auditPassed" = 0 then 'rejected' else 'unapproved' end`,
  open: sql`1`,
  code: markedCode,
  quantity: sql`count(*)`,
  value: sql`sum(tool.cost)`,
  place: sql`tool.place`,
  placeId: sql`tool."placeId"`,
  placeName: sql`min(${toolPlaceName})`,
  personId: sql`min(person.id)`,
  personName: sql`coalesce(min(person."nickName"), '')`,
  requesterId: noId,
  reason: sql`min(tool."returnReason")`,
  wear: sql`min(back.wear)`,
  countCode: noText,
  revision: noText,
  note: sql`coalesce(min(back.note), '')`,
  deciderName: sql`coalesce(min(auditor."nickName"), '')`,
  decisionNote: sql`coalesce(min(case when tool."auditPassed" = 0 then (
    select movement.note from "movementTool" as line join movement on movement.id = line."movementId"
    where line."toolId" = tool.id and movement.action = 'auditFail' and ${notVoided}
    order by movement.id desc limit 1) end), '')`,
  at: sql`min(coalesce(tool."auditedAt", tool."returnedAt", tool."movedAt"))`,
})}
  from tool
  join product on product.id = tool."productId"
  ${placeJoins('tool.place', 'tool.placeId')}
  left join movement as back on back.id = tool."returnMovementId"
  left join "user" as person on person.id = tool."returnerId"
  left join "user" as auditor on auditor.id = tool."auditorId"
  where tool.status = 'unconfirmed' and tool.frozen = 0 and ${toolInScope(scope)}
    and ${amongKeys(needed, 'tool', 'tool.lastMovementId', 2)}
  group by product.id, tool."lastMovementId", tool."returnMovementId", tool."auditPassed", tool.place, tool."placeId",
    ${markedCode}`;

/** A failed audit's tools that no longer wait because of it. The others are listed by `awaitingAudit`. */
const pastFailure = (figure: RawBuilder<unknown>) => sql`(
  select ${figure} from "movementTool" as failed join tool on tool.id = failed."toolId"
  where failed."movementId" = movement.id and (tool.frozen = 1 or exists (
    select 1 from "movementTool" as next join movement as later on later.id = next."movementId"
    where next."toolId" = tool.id and later.id > movement.id and later.action in ('auditPass', 'auditFail', 'lose')
      and not exists (select 1 from movement as undone where undone."reversesId" = later.id))))`;

const auditedQuantity = sql`case when movement.action = 'auditPass' then movement.quantity
  else ${pastFailure(sql`count(*)`)} end`;

/** An audit belongs where its tools lay, as it did while they waited. */
export function auditsInScope(scope: Scope, test: RawBuilder<unknown>, { columns: wanted }: Needed<string> = {}) {
  const joinFor = (names: (keyof SelectedEntry)[], join: RawBuilder<unknown>) =>
    !wanted || !scope.isEverything || names.some((name) => wanted.has(name)) ? join : sql``;
  const returner = sql`left join movement as back on back.id = "auditOf"."returnMovementId"
    left join "user" as person on person.id = coalesce(back."holderId", movement."holderId")`;
  return sql`from movement
    left join product on product.id = ${survivorOf('movement.productId')}
    left join "auditOf" on "auditOf"."movementId" = movement.id
    ${joinFor(['placeName'], placeJoins('movement.toPlace', 'movement.toPlaceId'))}
    ${joinFor(['personId', 'personName', 'note'], returner)}
    where movement.action in ('auditPass', 'auditFail') and ${test}
      and ${scope.filter(sql`coalesce(slot."orgId", cabinet."orgId", storeroom."orgId")`, sql`person.id`)}`;
}

const audited = (scope: Scope, since: number, needed: Needed<string>) => sql<SelectedEntry>`select ${columns(needed, {
  productId: survivorOf('movement.productId'),
  key: sql`'audit-' || cast(movement.id as text)`,
  kind: sql`'return'`,
  status: sql`case when movement.action = 'auditFail' then 'rejected'
    when "auditOf".exempt = 1 then 'withoutApproval' else 'approved' end`,
  open: sql`0`,
  code: noText,
  quantity: auditedQuantity,
  value: sql`case when movement.action = 'auditPass' then movement.value else ${pastFailure(sql`sum(failed.cost)`)} end`,
  place: sql`movement."toPlace"`,
  placeId: sql`movement."toPlaceId"`,
  placeName: toolPlaceName,
  personId: sql`person.id`,
  personName: sql`coalesce(person."nickName", '')`,
  requesterId: noId,
  reason: sql`movement.reason`,
  wear: sql`movement.wear`,
  countCode: noText,
  revision: noText,
  note: sql`coalesce(back.note, '')`,
  deciderName: sql`case when "auditOf".exempt = 1 then '' else movement."actorName" end`,
  decisionNote: sql`movement.note`,
  at: sql`movement."occurredAt"`,
})}
  ${auditsInScope(scope, sql`movement."occurredAt" >= ${since} and ${notVoided} and ${auditedQuantity} > 0`, needed)}
    and ${amongKeys(needed, 'audit', 'movement.id')}`;

const requested = (scope: Scope, since: number, needed: Needed<string>) => sql<SelectedEntry>`select ${columns(needed, {
  productId: sql`product.id`,
  key: sql`'request-' || cast(request.id as text)`,
  kind: sql`request.kind`,
  status: sql`request.status`,
  open: sql`case when request."decidedAt" is null then 1 else 0 end`,
  code: noText,
  quantity: sql`request.quantity`,
  value: sql`request.value`,
  place: sql`request.place`,
  placeId: sql`request."placeId"`,
  placeName: toolPlaceName,
  personId: sql`coalesce(request."personId", request."requesterId")`,
  personName: sql`coalesce(person."nickName", request."requesterName")`,
  requesterId: sql`request."requesterId"`,
  reason: noText,
  wear: noText,
  countCode: sql`"stockCount".code`,
  revision: sql`request.revision`,
  note: sql`request.note`,
  deciderName: sql`request."deciderName"`,
  decisionNote: sql`request."decisionNote"`,
  at: sql`coalesce(request."decidedAt", request."requestedAt")`,
})}
  from "approvalRequest" as request
  join product on product.id = request."productId"
  ${placeJoins('request.place', 'request.placeId')}
  left join "stockCount" on "stockCount".id = request."countId"
  left join "user" as person on person.id = request."personId"
  where (request."decidedAt" is null or request."decidedAt" >= ${since})
    and ${amongKeys(needed, 'request', 'request.id')} and ${scope.filter(sql`request."orgId"`, sql`request."personId"`)}`;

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
    narrow: true,
    countsInPage: true,
    order: ['open desc', 'at desc', 'key desc'],
  },
  async (rows, reading) => {
    const returners = rows.flatMap(({ personId }) => personId ?? []);
    const failures = await failedAuditsOf(reading, returners);
    const isOwn = (row: (typeof rows)[number]) => isAmong(reading, [row.personId, row.requesterId]);
    const decidesOwn = rows.some(isOwn) && {
      returns: await mayDecideOwn(reading, 'cutter:approval:audit'),
      requests: await mayDecideOwn(reading, 'cutter:approval:approve'),
    };
    return rows.map((row) => ({
      ...row,
      placeName: row.place === 'grinder' ? reading.t('tool.place.grinder') : row.placeName,
      own: Number(decidesOwn && isOwn(row) && !decidesOwn[row.kind === 'return' ? 'returns' : 'requests']),
      failedAudits: failures.get(row.personId) ?? 0,
    }));
  },
);
