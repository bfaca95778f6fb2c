// Pieces that go back to their supplier, and the note that goes with them.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { deliveries } from '@shared/stock/deliveries';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { batches, lockRows } from '@server/core/db/rows';
import { read } from '@server/core/endpoint';
import type { Hooks } from '@server/core/module';
import { found } from '@server/core/refusal';
import { notVoided, visibleMovements } from '@server/stock/ledger/movements';
import { markedCode, pilesOf } from '@server/stock/ledger/piles';
import { awaitAgain, countTools, giveUp } from './order-figures';

export const returnableStatuses = ['unused', 'replenishmentMistake'] as const;

export const beforeSendBack: Hooks['beforeSendBack'] = async (work, tools) => {
  const orderOf = new Map<number, number>();
  for (const ids of batches(tools.map(({ id }) => id))) {
    const ordered = await work.tx
      .selectFrom('movementTool as line')
      .innerJoin('orderBooking as booking', 'booking.movementId', 'line.movementId')
      .select(['line.toolId', 'booking.purchaseOrderId'])
      .where('line.toolId', 'in', ids)
      .execute();
    for (const { toolId, purchaseOrderId } of ordered) orderOf.set(toolId, purchaseOrderId);
  }
  await lockRows(work.tx, 'purchaseOrder', [...new Set(orderOf.values())]);
  return {
    documentOf(tool) {
      const id = orderOf.get(tool.id);
      return id ? { kind: 'purchaseOrder', id } : undefined;
    },
    async count(moved, awaitsReplacement) {
      for (const [id, own] of Map.groupBy(moved, (tool) => orderOf.get(tool.id)))
        if (id) await countTools(work, id, own, awaitsReplacement ? awaitAgain : giveUp);
    },
  };
};

/** A pile's id is that of one of its tools. */
const inPiles = (ids: readonly number[]) => sql<boolean>`exists (select 1 from tool as one
  where one.id in (${sql.join(ids)}) and one."productId" = tool."productId" and one.status = tool.status
    and one.place = tool.place and one."placeId" = tool."placeId" and one.condition = tool.condition
    and one.consigned = tool.consigned and (one.consigned = 0 or one."supplierId" = tool."supplierId")
    and (product.marked = 0 or one.id = tool.id))`;

const returnable = (reading: Reading, { receiptId = 0, pileIds }: Parsed<typeof deliveries.returnable>) =>
  pilesOf(reading, returnableStatuses, { keys: pileIds, byOwner: true })
    .innerJoin('movementTool as arrival', 'arrival.toolId', 'tool.id')
    .innerJoin('movement as receipt', 'receipt.id', 'arrival.movementId')
    .leftJoin('supplier as deliverer', 'deliverer.id', 'tool.supplierId')
    .leftJoin('orderBooking as booking', 'booking.movementId', 'receipt.id')
    .leftJoin('purchaseOrder', 'purchaseOrder.id', 'booking.purchaseOrderId')
    .select(['receipt.id as receiptId', 'receipt.occurredAt as receivedAt'])
    .select(sql<string | null>`min(deliverer.name)`.as('supplierName'))
    .select(sql<string | null>`min("purchaseOrder".code)`.as('purchaseOrderCode'))
    .where('receipt.fromStatus', 'is', null)
    .where(pileIds ? inPiles(pileIds) : sql<boolean>`receipt.id = ${receiptId}`)
    .where('tool.frozen', '=', 0)
    .where('tool.reservedFor', 'is', null)
    .groupBy('receipt.id')
    .orderBy('receipt.occurredAt', 'desc')
    .orderBy('receipt.id', 'desc')
    .orderBy(sql`min(tool.id)`)
    .execute();

const distinct = (texts: readonly (string | null)[]) => [...new Set(texts.flatMap((text) => text || []))];

/** One return books a movement for each product and place. They share their time, their sender and their reason. */
async function returnNote(reading: Reading, { movementId }: { movementId: number }) {
  const returns = visibleMovements(reading).where('movement.action', '=', 'sendBack').where(notVoided);
  const { occurredAt, recordedAt, actorId, actorName, note } = found(
    await returns.selectAll().where('movement.id', '=', movementId).executeTakeFirst(),
  );
  const pieces = await returns
    .innerJoin('movementTool as line', 'line.movementId', 'movement.id')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .innerJoin('product', 'product.id', 'tool.productId')
    .leftJoin('supplier', 'supplier.id', 'tool.supplierId')
    .leftJoin('orderBooking as booking', 'booking.movementId', 'movement.id')
    .leftJoin('purchaseOrder', 'purchaseOrder.id', 'booking.purchaseOrderId')
    .select(['movement.id', 'tool.productId', ...productNameColumns, 'product.materialCode', 'tool.batch'])
    .select([markedCode.as('code'), 'supplier.name as supplierName', 'purchaseOrder.code as purchaseOrderCode'])
    .select(sql<number | null>`booking."closedShort" - booking.quantity`.as('givenUp'))
    .where((eb) => eb.and({ occurredAt, recordedAt, actorId, 'movement.note': note }))
    .orderBy('movement.id')
    .orderBy('tool.id')
    .execute();

  const sheets = [...Map.groupBy(pieces, (piece) => piece.supplierName ?? '')].map(([supplierName, own]) => ({
    number: found(own[0]).id,
    supplierName,
    lines: [...Map.groupBy(own, (piece) => `${piece.productId} ${piece.purchaseOrderCode}`)].map(([key, alike]) => {
      const first = found(alike[0]);
      return Object.assign(first, {
        key,
        awaitsReplacement: first.givenUp === null ? null : first.givenUp === 0,
        batches: distinct(alike.map(({ batch }) => batch)),
        codes: distinct(alike.map(({ code }) => code)),
        quantity: alike.length,
      });
    }),
  }));
  return { reason: note, senderName: actorName, sentAt: occurredAt, sheets };
}

export const returnEndpoints = [read(deliveries.returnable, returnable), read(deliveries.returnNote, returnNote)];
