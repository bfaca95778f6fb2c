import { day } from '@shared/core/time';
import type { Reading } from '@server/core/context';
import { found } from '@server/core/refusal';
import { notVoided, visibleMovements } from '@server/stock/ledger/movements';

const sendings = (reading: Reading) =>
  visibleMovements(reading).where('movement.action', '=', 'sendOut').where(notVoided);

/** A dispatch is the movements that one person booked to one grinder at one instant. */
export async function dispatchNote(reading: Reading, { id }: { id: number }) {
  const sent = found(await sendings(reading).selectAll().where('id', '=', id).executeTakeFirst());
  const { occurredAt, recordedAt, actorKind, actorId, note } = sent;
  const pieces = await sendings(reading)
    .where((eb) => eb.and({ occurredAt, recordedAt, actorKind, actorId, note }))
    .innerJoin('movementTool as line', 'line.movementId', 'movement.id')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .innerJoin('product', 'product.id', 'movement.productId')
    .select(['movement.id', 'movement.productId', 'tool.code'])
    .select(['product.productName', 'product.specification', 'product.materialCode', 'product.marked'])
    .orderBy('movement.id')
    .orderBy('tool.id')
    .execute();

  const lines = [...Map.groupBy(pieces, ({ productId }) => productId).values()].map((alike) => {
    const { productId, productName, specification, materialCode, marked } = found(alike[0]);
    const codes = marked ? alike.map(({ code }) => code) : [];
    return { productId, productName, specification, materialCode, quantity: alike.length, codes };
  });
  return { number: pieces[0]?.id ?? id, grinder: note, senderName: sent.actorName, sentAt: occurredAt, lines };
}

export async function recentGrinders(reading: Reading) {
  const named = await sendings(reading)
    .select('note')
    .where('occurredAt', '>', reading.now - 183 * day)
    .groupBy('note')
    .orderBy((eb) => eb.fn.max('id'), 'desc')
    .limit(20)
    .execute();
  return named.map(({ note }) => note);
}
