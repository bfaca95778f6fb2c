// What the tool lists expect a piece to cost. A closed month keeps the rates that it was closed with.
import { formatDate } from '@shared/core/time';
import { survivorOf } from '@server/catalogue/merged';
import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Row, Tx } from '@server/core/db/schema';
import type { StoredMonth } from '@server/plant/closing';
import type { Month } from '@server/plant/months';
import { loadSettings } from '@server/system/settings/cache';
import { livesOf } from '../life/lives';
import { costPerPiece, regrindingOf, regrindPrices } from './prices';

declare module '@server/core/db/schema' {
  interface Tables {
    /** `perPiece` is in hundredths of a fen, and null where the list gave the product no life. */
    monthToolRate: { monthId: number; operationId: number; productId: number; perPiece: number | null };
  }
}

export type Rate = Omit<Row<'monthToolRate'>, 'monthId'>;
type Source = Pick<Reading, 'db' | 'settings' | 'share'>;

const byOperation = (rates: readonly Rate[]) => Map.groupBy(rates, (rate) => rate.operationId);

/** By operation, a rate for each listed product. A lent tool costs nothing, and has none. */
export async function listRates(source: Source, operationIds: Iterable<number>, until: number) {
  const { db } = source;
  const found = [];
  for (const ids of batches([...new Set(operationIds)])) {
    const some = db
      .selectFrom('toolLine as line')
      .innerJoin('product', 'product.id', 'line.productId')
      .select(['line.operationId', 'line.productId', 'line.mounted', 'line.edges', 'line.piecesPerEdge', 'price'])
      .where('line.operationId', 'in', ids)
      .where('product.kind', '<>', 'lent');
    found.push(await some.orderBy('line.id').execute());
  }
  const lines = found.flat();
  const regrinds = lines.length > 0 ? await regrindPrices(db, until) : new Map<number, number>();
  const reground = lines.filter(({ productId }) => regrinds.has(productId));
  const lives = await livesOf(source, { operationIds: reground.map(({ operationId }) => operationId) });
  const keyOf = ({ operationId, productId }: Omit<Rate, 'perPiece'>) => `${operationId} ${productId}`;
  const measured = new Map(lives.map((life) => [keyOf(life), life]));

  const rates = new Map<string, Rate>();
  for (const line of lines) {
    const { operationId, productId, price, piecesPerEdge } = line;
    const regrinding = regrindingOf(measured.get(keyOf(line)), regrinds.get(productId));
    const { perPiece: before = 0 } = rates.get(keyOf(line)) ?? {};
    const perPiece =
      before === null || piecesPerEdge === null ? null : before + costPerPiece(price, line, piecesPerEdge, regrinding);
    rates.set(keyOf(line), { operationId, productId, perPiece });
  }
  return byOperation([...rates.values()]);
}

/** Gives the rates of an operation in a month. `worked` says which are wanted. */
export async function ratesIn(
  reading: Reading,
  months: readonly Month[],
  worked: readonly { month: string; operationId: number | null }[],
) {
  const closed = new Map<string, Map<number, Rate[]>>();
  for (const { id, name } of months.filter(({ closedAt }) => closedAt !== null)) {
    const stored = reading.db
      .selectFrom('monthToolRate as rate')
      .select(['operationId', 'perPiece', survivorOf('rate.productId').as('productId')])
      .where('monthId', '=', id ?? 0);
    closed.set(name, byOperation(await stored.orderBy('operationId').orderBy('rate.productId').execute()));
  }
  const open = worked.flatMap(({ month, operationId }) => (closed.has(month) ? [] : (operationId ?? [])));
  const today = await listRates(reading, open, reading.now);
  return (month: string, operationId: number | null) => (closed.get(month) ?? today).get(operationId ?? 0);
}

export async function storeListRates(tx: Tx, months: readonly StoredMonth[]) {
  const settings = await loadSettings(tx);
  for (const { id: monthId, beginAt, endAt } of months) {
    // A day more at each end, since the month may have been kept in another time zone.
    const worked = await tx
      .selectFrom('outputReport as report')
      .innerJoin('orderStep as step', 'step.id', 'report.stepId')
      .select('step.operationId')
      .distinct()
      .where('report.day', '>=', formatDate(beginAt - 1, settings.timeZone))
      .where('report.day', '<=', formatDate(endAt, settings.timeZone))
      .execute();
    const operationIds = worked.flatMap(({ operationId }) => operationId ?? []);
    const rates = [...(await listRates({ db: tx, settings }, operationIds, endAt)).values()].flat();
    for (const some of batches(rates.map((rate) => ({ ...rate, monthId }))))
      await tx.insertInto('monthToolRate').values(some).execute();
  }
}

export async function dropListRates(tx: Tx, monthId: number) {
  await tx.deleteFrom('monthToolRate').where('monthId', '=', monthId).execute();
}
