// Reads what `attribute` needs to know about some takes.
import { day, formatDate } from '@shared/core/time';
import { survivorOf } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { notVoided } from '@server/stock/ledger/movements';
import { reach, type Evidence, type Take, type Use, type Worked } from './attribute';
import { positionsOf, toolingOf } from './positions';

export type Source = Pick<Reading, 'db' | 'settings'>;
export type Span = { from: number; until: number };

/** A report is filed under the day of its middle, and is looked for this far from it. */
const longReport = 7 * day;
/** How far back an operation without a list is remembered to have used a product. */
const memory = 90 * day;

/** Joins the spans that lie within `gap` of each other. */
export function joined(spans: readonly Span[], gap: number) {
  const result: Span[] = [];
  for (const { from, until } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.until + gap) last.until = Math.max(last.until, until);
    else result.push({ from, until });
  }
  return result;
}

async function workedAround({ db, settings }: Source, takes: readonly Take[]) {
  const spans = takes.map(({ at }) => ({ from: at - reach, until: at + reach }));
  const worked = new Map<number, Worked>();
  for (const { from, until } of joined(spans, day)) {
    const rows = await db
      .selectFrom('outputReport as report')
      .innerJoin('orderStep as step', 'step.id', 'report.stepId')
      .select(['report.id', 'step.operationId', 'report.orderId', 'machineId', 'operatorId', 'startAt', 'endAt'])
      .where('day', '>=', formatDate(from - longReport, settings.timeZone))
      .where('day', '<=', formatDate(until + longReport, settings.timeZone))
      .where('endAt', '>=', from)
      .where('startAt', '<=', until)
      .where((eb) => eb.and({ voidedAt: null, dispatchId: null }).and('step.operationId', 'is not', null))
      .$castTo<Worked & { id: number }>()
      .orderBy('report.id')
      .execute();
    for (const row of rows) worked.set(row.id, row);
  }
  return [...worked.values()];
}

async function plansOf(db: Db, orderIds: readonly number[]) {
  const plans = [];
  for (const ids of batches([...new Set(orderIds)])) {
    const rows = db
      .selectFrom('orderStep as step')
      .innerJoin('operation', 'operation.id', 'step.operationId')
      .leftJoin('productionPlan as plan', (join) =>
        join.onRef('plan.orderId', '=', 'step.orderId').onRef('plan.stepId', '=', 'step.id'),
      )
      .select(['step.orderId', 'operation.id as operationId', 'plan.machineId'])
      .where('step.orderId', 'in', ids)
      .where('step.supplierId', 'is', null);
    plans.push(...(await rows.orderBy('step.id').orderBy('plan.id').execute()));
  }
  return plans;
}

/** The products whose takes named these operations since a time. */
async function seenOn(db: Db, operationIds: readonly number[], since: number) {
  const seen = new Set<string>();
  for (const ids of batches(operationIds)) {
    const rows = await db
      .selectFrom('orderStep as step')
      .innerJoin('productionOrder as made', 'made.id', 'step.orderId')
      .innerJoin('movement', (join) =>
        join.onRef('movement.orderId', '=', 'made.id').onRef('movement.stepId', '=', 'step.id'),
      )
      .select(['step.operationId', survivorOf('movement.productId').as('productId')])
      .distinct()
      .where('step.operationId', 'in', ids)
      .where((eb) => eb('made.closedAt', 'is', null).or('made.closedAt', '>=', since))
      .where('movement.action', '=', 'take')
      .where(notVoided)
      .execute();
    for (const { operationId, productId } of rows) seen.add(`${operationId} ${productId}`);
  }
  return seen;
}

async function listsOf(db: Db, operationIds: readonly number[], takes: readonly Take[]) {
  const tooling = await toolingOf(
    db,
    operationIds,
    takes.map((take) => take.productId),
  );
  const known = new Map<string, { use: Use; appetite: number | undefined }>();
  return (operationId: number, productId: number) => {
    const key = `${operationId} ${productId}`;
    const before = known.get(key);
    if (before) return before;
    const own = tooling(operationId);
    const position = positionsOf([productId], own).get(productId);
    const life = own.lines.find((line) => line.productId === position?.key)?.piecesPerEdge;
    const use: Use = position?.isListed ? 'listed' : own.lines.length > 0 ? 'no' : 'unknown';
    const found = { use, appetite: position && life ? position.mounted / (position.edges * life) : undefined };
    known.set(key, found);
    return found;
  };
}

/** Most takes name an operation whose list agrees, and need nothing more to be read. */
export async function evidenceFor(source: Source, takes: readonly Take[]): Promise<(take: Take) => Evidence> {
  const { db } = source;
  const named = takes.flatMap(({ operationId }) => operationId ?? []);
  const asNamed = await listsOf(db, named, takes);
  const loose = takes.filter(({ operationId }) => operationId === null);
  const suspect = takes.filter((take) => take.operationId && asNamed(take.operationId, take.productId).use === 'no');
  const doubtful = new Set([...loose, ...suspect]);

  const worked = await workedAround(source, [...doubtful]);
  const plans = await plansOf(
    db,
    loose.flatMap(({ orderId }) => orderId ?? []),
  );
  const candidates = [...new Set([...worked, ...plans].map(({ operationId }) => operationId))];
  const listed = candidates.length > 0 ? await listsOf(db, [...named, ...candidates], takes) : asNamed;
  const unlisted = loose.length > 0 ? candidates.filter((id) => listed(id, 0).use === 'unknown') : [];
  const seen = await seenOn(db, unlisted, loose.reduce((first, { at }) => Math.min(first, at), Infinity) - memory);

  const byDay = new Map<number, Worked[]>();
  function workedOn(date: number) {
    const isNear = ({ startAt, endAt }: Worked) => endAt >= date * day - reach && startAt <= (date + 1) * day + reach;
    if (!byDay.has(date)) byDay.set(date, worked.filter(isNear));
    return byDay.get(date) ?? [];
  }
  const planned = Map.groupBy(plans, (plan) => plan.orderId);
  return (take) => ({
    worked: doubtful.has(take) ? workedOn(Math.floor(take.at / day)) : [],
    planned: (orderId) => planned.get(orderId) ?? [],
    useOf: (operationId, productId) =>
      seen.has(`${operationId} ${productId}`) ? 'seen' : listed(operationId, productId).use,
    appetite: (operationId, productId) => listed(operationId, productId).appetite,
  });
}
