// Tries a rule on the takes of the last 30 days, with today's lists, prices and shifts.
import { sql } from 'kysely';
import { day } from '@shared/core/time';
import type { Span } from '@shared/plant/production-day';
import { limits, trialDays } from '@shared/tooling/limits';
import { survivorOf } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import { read } from '@server/core/endpoint';
import { calendarOf } from '@server/plant/calendar';
import { chargedTo, isChargedTo } from '@server/stock/ledger/charged-to';
import { notVoided } from '@server/stock/ledger/movements';
import { allowanceOf, countedPieces, linesOfOrder } from './allowance';
import { coverageOf, drawnAt, drawnPieces, isDrawn } from './coverage';
import { mountedBy } from './old-for-new';
import { amountOf, spanOf } from './periods';
import { termsOf } from './rules';
import type { Terms } from './tables';

const productId = survivorOf('movement.productId').as('productId');

const drawn = ({ db }: Reading) =>
  db
    .selectFrom('movement')
    .select(['id', productId, 'orgId', 'charge', sql<number>`"holderId"`.as('holderId')])
    .select([drawnPieces.as('pieces'), drawnAt.as('at')])
    .select([chargedTo('orderId').as('orderId'), chargedTo('stepId').as('stepId')])
    .where(isDrawn)
    .orderBy('occurredAt')
    .orderBy('id');

type Take = Awaited<ReturnType<ReturnType<typeof drawn>['execute']>>[number];

interface Trial {
  rule: Terms;
  since: number;
  /** The takes since then that the rule covers. */
  takes: readonly Take[];
  covers: (take: Take) => boolean;
  packSizeOf: (productId: number) => number;
}

// Each gives the ids of the takes that went beyond the rule.

async function tryPeriod(reading: Reading, { rule, since, covers }: Trial) {
  const calendar = await calendarOf(reading);
  const spans: Span[] = [spanOf(calendar, rule.period, since)];
  function startOf(at: number) {
    const known = spans.findLast(({ from, until }) => from <= at && at < until);
    const span = known ?? spanOf(calendar, rule.period, at);
    if (!known) spans.push(span);
    return span.from;
  }
  const totals = new Map<string, number>();
  const beyond: number[] = [];
  for (const take of (await drawn(reading).where('occurredAt', '>=', startOf(since)).execute()).filter(covers)) {
    const key = [
      startOf(take.at),
      rule.together || take.holderId,
      rule.measure === 'piecesEach' && take.productId,
    ].join();
    const own = rule.measure === 'money' ? take.charge : take.pieces;
    const total = (totals.get(key) ?? 0) + own;
    totals.set(key, total);
    if (own > 0 && total > amountOf(rule)) beyond.push(take.id);
  }
  return beyond;
}

async function tryAllowance(reading: Reading, { rule, takes, packSizeOf }: Trial) {
  const beyond: number[] = [];
  for (const orderId of new Set(takes.flatMap((take) => take.orderId ?? []))) {
    const lines = await linesOfOrder(reading.db, orderId);
    if (lines.length === 0) continue;
    const rows = drawn(reading).select(countedPieces.as('counted')).where(isChargedTo('orderId', orderId));
    const all = (await rows.execute()).map((take) => Object.assign(take, { pieces: take.counted }));
    for (const [index, take] of all.entries()) {
      const allowance = take.pieces > 0 ? allowanceOf(lines, rule, take.productId, take.stepId) : undefined;
      if (allowance?.beyond(all.slice(0, index + 1), take.pieces, packSizeOf(take.productId))) beyond.push(take.id);
    }
  }
  return beyond;
}

/** What each person had in hand is worked back from today. What they had parked is left out. */
async function tryOldForNew(reading: Reading, { since, takes }: Trial) {
  const { db } = reading;
  const held = new Map<string, number>();
  const add = (personId: number | null, product: number, pieces: number) =>
    held.set(`${personId} ${product}`, (held.get(`${personId} ${product}`) ?? 0) + pieces);
  const inHand = db.selectFrom('tool').select(['placeId', 'productId']).where('place', '=', 'person');
  for (const tool of await inHand.execute()) add(tool.placeId, tool.productId, 1);

  const moves = await db
    .selectFrom('movement')
    .select(['id', productId, 'quantity', 'fromPlace', 'fromPlaceId', 'toPlace', 'toPlaceId', 'documentKind'])
    .where('occurredAt', '>=', since)
    .where((eb) => eb('fromPlace', '=', 'person').or('toPlace', '=', 'person'))
    .where(notVoided)
    .orderBy('occurredAt', 'desc')
    .orderBy('id', 'desc')
    .execute();
  const takesById = new Map(takes.map((take) => [take.id, take]));
  const mounted = new Map<string, number>();
  const beyond: number[] = [];
  for (const move of moves) {
    const take = move.documentKind === 'workOrder' ? undefined : takesById.get(move.id);
    const after = held.get(`${move.toPlaceId} ${move.productId}`) ?? 0;
    if (take && after > 1) {
      const job = `${take.holderId} ${take.productId} ${take.stepId}`;
      const allowed = mounted.get(job) ?? (await mountedBy(reading, take.holderId, take.productId, take.stepId));
      mounted.set(job, allowed);
      if (after > allowed) beyond.push(take.id);
    }
    if (move.toPlace === 'person') add(move.toPlaceId, move.productId, -move.quantity);
    if (move.fromPlace === 'person') add(move.fromPlaceId, move.productId, move.quantity);
  }
  return beyond;
}

const trials = { period: tryPeriod, allowance: tryAllowance, oldForNew: tryOldForNew };

export const trialEndpoint = read(
  limits.trial,
  async (reading, form) => {
    const { db, now } = reading;
    const rule = await termsOf(reading, form);
    const coverage = await coverageOf(db, rule);
    const all = await db.selectFrom('product').select(['id', 'categoryId', 'kind', 'price', 'packSize']).execute();
    const products = new Map(all.map((product) => [product.id, product]));
    function covers(take: Take) {
      const product = products.get(take.productId);
      return !!product && coverage.covers(product, { id: take.holderId, orgId: take.orgId });
    }
    const packSizeOf = (id: number) => products.get(id)?.packSize ?? 1;

    const since = now - trialDays * day;
    const recent = await drawn(reading).where('occurredAt', '>=', since).execute();
    const takes = recent.filter((take) => take.pieces > 0 && covers(take));
    const beyond = new Set(await trials[rule.kind](reading, { rule, since, takes, covers, packSizeOf }));
    return { covered: takes.length, caught: takes.filter(({ id }) => beyond.has(id)).length };
  },
  { inWorker: true },
);
