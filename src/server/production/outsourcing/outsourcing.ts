import { sql, type SqlBool } from 'kysely';
import { dispatching } from '@shared/production/dispatching';
import { daysLate } from '@shared/production/figures';
import { productionOrderStatus } from '@shared/production/flow';
import { outsourcing, outsourcingExports } from '@shared/production/outsourcing';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import { companyOf } from '@server/system/access/data-scope';
import { todayOf } from '../figures';
import { visibleOrders } from '../queues';
import { aboutStep, dispatchLines, dispatchMatches, priceGuard, visibleDispatches } from './dispatch-rows';
import { isOverdue } from './overdue';
import { receiveBack } from './receiving';
import { correctReturn, voidReturn } from './return-changes';
import { changeDispatch, roomToSend, sendOut, voidDispatch } from './sending';

export async function anyOutsourcing(db: Db) {
  for (const table of ['operation', 'orderStep', 'dispatchNote'] as const)
    if (await db.selectFrom(table).select('id').where('supplierId', 'is not', null).limit(1).executeTakeFirst())
      return true;
  return false;
}

const outsourcedSteps = (reading: Reading) =>
  visibleOrders(reading)
    .innerJoin('orderStep as step', 'step.orderId', 'productionOrder.id')
    .innerJoin('supplier', 'supplier.id', 'step.supplierId')
    .where('productionOrder.status', 'in', [productionOrderStatus.toPlan, productionOrderStatus.underway]);

/** By operation, wherever there are any. A first operation offers what the order lacks, without the allowance. */
async function piecesReady(reading: Reading) {
  const rows = await reading.db
    .selectFrom('orderStep')
    .innerJoin('productionOrder as its', 'its.id', 'orderStep.orderId')
    .selectAll('orderStep')
    .select(['its.quantity as ordered', 'its.rejected as rejectedOfOrder'])
    .where('orderStep.orderId', 'in', outsourcedSteps(reading).select('step.orderId'))
    .orderBy('orderStep.orderId')
    .orderBy('orderStep.sequence')
    .execute();
  const ready = new Map<number, number>();
  for (const steps of Map.groupBy(rows, ({ orderId }) => orderId).values())
    for (const [index, { id, supplierId, ordered, rejectedOfOrder }] of steps.entries()) {
      const pieces = supplierId && roomToSend({ quantity: ordered, rejected: rejectedOfOrder }, steps, index, 0);
      if (pieces) ready.set(id, pieces);
    }
  return ready;
}

const readyRows = listing(
  outsourcing.ready,
  {
    async query(reading) {
      const ids = [0, ...(await piecesReady(reading)).keys()].map((id) => sql.lit(id));
      const guarded = await priceGuard(reading);
      return outsourcedSteps(reading)
        .where(sql<SqlBool>`step.id in (${sql.join(ids)})`)
        .select(aboutStep)
        .select(['part.material', 'productionOrder.dueDate', 'productionOrder.priority'])
        .select(['productionOrder.quantity as ordered', 'step.leadDays', 'step.piecesOut'])
        .select(guarded(sql`step.price`).as('price'));
    },
    order: ['dueDate', 'stepId'],
  },
  async (rows, reading) => {
    const ready = await piecesReady(reading);
    return rows.map((row) => Object.assign(row, { ready: ready.get(row.stepId) ?? 0 }));
  },
);

const amountBack = sql`(select coalesce(sum(back.amount), 0) from "dispatchReturn" as back
  where back."dispatchId" = dispatch.id and back."voidedAt" is null)`;

async function describedDispatches(reading: Reading) {
  const guarded = await priceGuard(reading);
  return dispatchLines(reading)
    .select(['dispatch.version', 'part.material', 'note.note', 'note.actorName', 'dispatch.voidReason'])
    .select([guarded(sql`dispatch.price`).as('price'), guarded(amountBack).as('amount')])
    .select(sql<number>`case when ${isOverdue(reading)} then 1 else 0 end`.as('overdue'));
}

type Described = Awaited<ReturnType<Awaited<ReturnType<typeof describedDispatches>>['execute']>>;

async function withDaysOverdue(rows: Described, reading: Reading) {
  const today = todayOf(reading);
  return rows.map((row) => Object.assign(row, { daysOverdue: row.overdue ? daysLate(row.promisedOn, today) : 0 }));
}

const outRows = listing(
  outsourcing.out,
  {
    query: async (reading) =>
      (await describedDispatches(reading)).where((eb) => eb('dispatch.piecesOut', '>', eb.lit(0))),
    order: ['promisedOn', 'id'],
  },
  withDaysOverdue,
);

const allRows = listing(
  outsourcing.all,
  {
    query: async (reading, { keyword }) =>
      (await describedDispatches(reading)).$if(!!keyword, (query) => query.where(dispatchMatches(keyword))),
    narrow: true,
    order: ['noteId desc', 'id'],
  },
  withDaysOverdue,
);

const returnRows = listing(outsourcing.returns, {
  async query(reading) {
    const guarded = await priceGuard(reading);
    return visibleDispatches(reading)
      .innerJoin('dispatchReturn as back', 'back.dispatchId', 'dispatch.id')
      .leftJoin('lot', 'lot.reportId', 'back.reportId')
      .select(aboutStep)
      .select(['back.id', 'back.dispatchId', 'note.code', 'back.returnedAt', 'lot.code as lotCode'])
      .select(['back.good', 'back.scrap', 'back.lost', 'back.unworked', 'back.supplierNote', 'back.reason'])
      .select(['back.note', 'back.actorName', 'back.bookedAt', 'back.voidReason'])
      .select(sql<number>`case when back."voidedAt" is null then 0 else 1 end`.as('voided'))
      .select([
        guarded(sql`dispatch.price`).as('price'),
        guarded(sql`case when back."voidedAt" is null then back.amount else 0 end`).as('amount'),
      ]);
  },
  narrow: true,
  order: ['returnedAt desc', 'id desc'],
});

async function noteToPrint(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  const visible = (await describedDispatches(reading)).where('dispatch.noteId', '=', id);
  const lines = await withDaysOverdue(await visible.orderBy('dispatch.id').execute(), reading);
  const { supplierId, supplierName, code, sentAt, actorName, note } = found(lines[0]);
  const { contact, phone, address } = found(await findRow(db, 'supplier', supplierId));
  const companyName = found(await findRow(db, 'org', await companyOf(db))).name;
  const unvoided = db.selectFrom('dispatch').select('id').where('noteId', '=', id).where('voidedAt', 'is', null);
  const hiddenLines = (await unvoided.execute()).filter((one) => !lines.some((line) => line.id === one.id)).length;
  return { code, companyName, supplierName, contact, phone, address, sentAt, actorName, note, lines, hiddenLines };
}

export const outsourcingEndpoints = [
  ...readyRows.endpoints(outsourcingExports.ready),
  ...outRows.endpoints(outsourcingExports.out),
  ...allRows.endpoints(outsourcingExports.all),
  ...returnRows.endpoints(outsourcingExports.returns),
  read(outsourcing.note, noteToPrint),
  write(dispatching.send, sendOut),
  write(dispatching.change, changeDispatch),
  write(dispatching.void, voidDispatch),
  write(dispatching.receive, receiveBack),
  write(dispatching.correct, correctReturn),
  write(dispatching.voidReturn, voidReturn),
];
