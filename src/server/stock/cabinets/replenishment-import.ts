import { anyText, maxQuantity, whole } from '@shared/core/api/values';
import { replenishmentImport } from '@shared/stock/slot-import';
import { slots } from '@shared/stock/slots';
import { requirePermission } from '@server/core/auth/actor';
import { digest } from '@server/core/auth/secrets';
import type { Reading, Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { folded } from '@server/core/excel/tidy';
import { column } from '@server/core/imports/columns';
import { lookupOf, named, onlyMatch } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, type Line } from '@server/core/imports/sheet';
import { found } from '@server/core/refusal';
import { addFill, dropByHand } from '../fills/fills';
import { openFillOf } from '../ledger/slot-quantities';
import { lockStockSlot, slotLabel } from '../slots/slot-access';
import { positionColumn, productColumns, slotLookup, takeSlotsOf, type ListedSlot } from './import-columns';

const columns = {
  cabinetName: column.text(anyText(100), { hint: 'checked' }),
  position: positionColumn,
  materialCode: { ...productColumns.materialCode, hint: 'checked' } as const,
  productName: { ...productColumns.productName, hint: 'checked' } as const,
  specification: { ...productColumns.specification, hint: 'checked' } as const,
  planned: column.whole(whole(0, maxQuantity), {
    present: true,
    label: 'excel.label.fill',
    field: 'quantity',
    hint: 'fill',
    isAmount: true,
    aliases: `预补货数量, 补充数量, 补货量, 申请数量, 需求数量, 数量, Refill quantity, Refill qty, Fill qty, Order qty,
      Quantity, Qty`,
  }),
  storeroomName: column.text(anyText(50), {
    field: 'storeroomId',
    hint: 'storeroom',
    aliases: '调出仓库, 发料仓库, 仓库, 仓库名称, 库别, Warehouse',
  }),
};

/** A sheet that was made for another cabinet, or before a slot was bound anew, must not make fills of the wrong tools. */
function checkAgainst(line: Line<typeof columns>, slot: ListedSlot, mergedIn: readonly Row<'product'>[] = []) {
  for (const key of ['cabinetName', 'materialCode', 'productName', 'specification'] as const) {
    const value = line.values[key];
    const accepted = [slot[key] ?? '', ...(key === 'cabinetName' ? [] : mergedIn.map((product) => product[key]))];
    if (value && !accepted.some((one) => folded(one) === folded(value)))
      line.refuse(key, 'excel.error.notThisSlot', { value, slot: slotLabel(slot), stored: slot[key] ?? '—' });
  }
}

type Source = { storeroomId?: number; sheetDigest: string };

async function replaceFill(work: Work, listed: ListedSlot, quantity: number, { storeroomId, sheetDigest }: Source) {
  const { slot } = await lockStockSlot(work, listed.id);
  const fill = listed.planned > 0 ? await openFillOf(work.tx, slot.id) : undefined;
  if (fill) {
    requirePermission(work.actor, 'cutter:plan:drop');
    await dropByHand(work, fill, slot);
  }
  if (quantity > 0)
    await addFill(work, { slotId: slot.id, quantity, storeroomId: storeroomId ?? fill?.storeroomId, sheetDigest });
}

/** Whoever may see some of a cabinet's slots may make fills for those. */
async function slotsOfCabinet(reading: Reading, id: number) {
  const cabinet = found(await findRow(reading.db, 'cabinet', id));
  const visible = await takeSlotsOf(reading, id);
  if (visible.length === 0) reading.scope.require(cabinet);
  return visible;
}

/** A row says what its slot is to await, not what to add to that. And one file fills a slot only once. */
export const replenishmentImportEndpoints = serveImport(replenishmentImport, {
  name: 'replenishment',
  list: slots.list,
  columns,
  templateOnly: { before: 'planned', columns: { onHand: 'number', maxQty: 'number' } },
  async templateRows(reading, { id }) {
    // Without a cabinet the form is blank, and holds nothing that a scope could hide.
    reading.scope.consulted ||= !id;
    const listed = id ? await slotsOfCabinet(reading, id) : [];
    return listed.filter(({ productId }) => productId).map((slot) => ({ ...slot, planned: slot.planned || null }));
  },
  prepare: async (_, { id, file }) => ({ id, sheetDigest: digest(await file.bytes()) }),
  async apply(work, sheet, { id, sheetDigest }) {
    const loaded = work.tx
      .selectFrom('fillPlan')
      .select('slotId')
      .where('sheetDigest', '=', sheetDigest)
      .where('loaded', '>', 0);
    const [served, filled] = [new Set((await loaded.execute()).map(({ slotId }) => slotId)), [] as string[]];
    await slotsOfCabinet(work, id);
    const slotsAt = await slotLookup(work, id);
    const storerooms = await lookupOf(
      await work.tx.selectFrom('storeroom').select(['id', 'name']).execute(),
      ({ name }) => [name],
    );
    const merged = await work.tx.selectFrom('product').selectAll().where('mergedIntoId', 'is not', null).execute();
    const mergedInto = Map.groupBy(merged, ({ mergedIntoId }) => mergedIntoId);

    for await (const line of sheet.lines) {
      const { position, planned } = line.values;
      const slot = position ? onlyMatch(line, 'position', position, slotsAt(id, position)) : undefined;
      const storeroom = named(line, 'storeroomName', storerooms);
      if (!slot) continue;
      sheet.claim(line, 'position', [slot.id], slotLabel(slot));
      checkAgainst(line, slot, mergedInto.get(slot.productId));
      if (!line.valid || planned === undefined) continue;
      if (served.has(slot.id)) {
        filled.push(slot.position);
        continue;
      }
      const fill = storeroom && planned > 0 && slot.planned > 0 ? await openFillOf(work.tx, slot.id) : undefined;
      const changes = changesTo(
        { planned: slot.planned, storeroomId: fill?.storeroomId },
        { planned, storeroomId: fill && storeroom?.id },
      );
      if (Object.keys(changes).length === 0) continue;

      if (slot.planned === 0) sheet.add(line);
      else if (!sheet.shouldUpdate(changes, line)) continue;
      await line.attempt(
        () => replaceFill(work, slot, planned, { storeroomId: storeroom?.id, sheetDigest }),
        'position',
      );
    }
    sheet.noteNames('alreadyFilled', filled);
  },
});
