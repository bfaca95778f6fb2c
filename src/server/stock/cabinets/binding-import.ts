import { anyText, maxQuantity, whole } from '@shared/core/api/values';
import { bindingImport } from '@shared/stock/slot-import';
import { slotPurposes, slots } from '@shared/stock/slots';
import { survivorOf } from '@server/catalogue/merged';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { folded } from '@server/core/excel/tidy';
import { parseInput } from '@server/core/http/parse';
import { column } from '@server/core/imports/columns';
import { lookupOf, named, onlyMatch } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, type Line } from '@server/core/imports/sheet';
import { Refusal } from '@server/core/refusal';
import { orgColumn, orgReader } from '@server/system/orgs/import-column';
import { everFilled, slotLabel } from '../slots/slot-access';
import { enterOpening, mostImportedPieces } from '../stores/arrivals';
import { consignedColumn, stockHeaders } from '../stores/sheet-columns';
import { bindSlots } from './binding';
import { positionColumn, productColumns, slotLookup, takeSlotsOf, type ListedSlot } from './import-columns';

const form = slots.bind.input.shape;

const columns = {
  cabinetName: column.text(anyText(100), {
    required: true,
    hint: 'cabinet',
    aliases: '刀具柜名称, 柜名, 刀柜, 刀柜名称, 柜号, 刀具柜编号, Cabinet name, Cabinet No',
  }),
  position: positionColumn,
  ...productColumns,
  productName: { ...productColumns.productName, present: 'materialCode', hint: 'product' } as const,
  maxQty: column.whole(form.maxQty, {
    hint: 'maxQty',
    aliases: '最大数量, 最高库存, 库存上限, 最高存量, 上限, Max, Max qty, Max stock',
  }),
  threshold: column.whole(form.threshold, {
    aliases: `预警数量, 安全库存, 安全存量, 最低库存, 最小库存, 库存下限, 最低存量, 补货点, 下限, Min, Minimum,
      Min qty, Min stock, Reorder point, Safety stock`,
  }),
  onHand: column.whole(whole(0, maxQuantity), {
    label: 'excel.label.opening',
    hint: 'opening',
    rivals: stockHeaders,
    aliases: '期初数量, 数量, Quantity, Qty',
    isAmount: true,
  }),
  purpose: column.choice(form.purpose, slotPurposes),
  orgName: orgColumn({ field: 'orgId' }),
  occupantName: column.text(anyText(50), { field: 'occupantId', hint: 'occupant', aliases: '使用人, 保管人' }),
  consigned: consignedColumn,
};
type BindingLine = Line<typeof columns>;

async function productReader({ tx }: Work) {
  const all = await tx
    .selectFrom('product')
    .select([survivorOf('product.id').as('id'), 'materialCode', 'productName', 'specification'])
    .execute();
  const byCode = await lookupOf(all, ({ materialCode }) => [materialCode]);
  const byName = await lookupOf(all, ({ productName, specification }) => [
    productName,
    `${productName} ${specification}`,
  ]);

  return (line: BindingLine, current?: number | null) => {
    const { materialCode, productName, specification } = line.values;
    if (!line.understood('materialCode', 'productName', 'specification')) return undefined;
    const label = [productName, specification].filter(Boolean).join(' ');
    // A product and one that was merged into it may have the same name.
    const alike = [...new Map(byName(label).map((one) => [one.id, one])).values()];
    if (!materialCode) return label ? onlyMatch(line, 'productName', label, alike, current) : undefined;

    const product = named(line, 'materialCode', byCode, current);
    const differs = (typed: string | undefined, stored: string) => !!typed && folded(typed) !== folded(stored);
    if (!product || !(differs(productName, product.productName) || differs(specification, product.specification)))
      return product;
    const stored = `${product.productName} ${product.specification}`;
    return line.refuse('materialCode', 'excel.error.otherProduct', { value: materialCode, stored });
  };
}

/** Finds a row's slot, and the binding that the row asks for. What it leaves empty stays as it is. */
async function bindingReader(work: Work) {
  const { tx, scope } = work;
  const cabinets = await tx.selectFrom('cabinet').select(['id', 'name', 'serialNumber', 'orgId']).execute();
  const people = await tx
    .selectFrom('user')
    .select(['id', 'nickName', 'userName', 'orgId'])
    .where('supplierId', 'is', null)
    .execute();
  const byName = await lookupOf(cabinets, ({ name, serialNumber }) => [name, serialNumber]);
  const occupants = await lookupOf(people, ({ nickName, userName }) => [nickName, userName]);
  const [slotsAt, productOf] = [await slotLookup(work), await productReader(work)];

  return (line: BindingLine) => {
    const { position, purpose, maxQty, threshold } = line.values;
    const cabinet = named(line, 'cabinetName', byName);
    const found = cabinet && position ? slotsAt(cabinet.id, position) : undefined;
    if (cabinet && found?.length === 0 && !scope.covers(cabinet)) line.refuse('cabinetName', 'common.error.outOfScope');
    const slot =
      found && line.understood('cabinetName') ? onlyMatch(line, 'position', position ?? '', found) : undefined;
    const productId = productOf(line, slot?.productId)?.id;
    const occupantId = named(line, 'occupantName', occupants, slot?.occupantId)?.id;
    if (productId && (purpose ?? slot?.purpose ?? 'stock') !== 'stock')
      line.refuse('purpose', 'excel.error.productNeedsStockSlot');
    if (occupantId && slot && slot.usage !== 'personal')
      line.refuse('occupantName', 'excel.error.occupantOfPublicSlot');
    const lacksProduct = !(productId ?? slot?.productId) && line.understood('materialCode', 'specification');
    if (slot && (maxQty || threshold) && lacksProduct && (purpose ?? slot.purpose) === 'stock')
      line.refuse('productName', 'input.required');
    return { slot, binding: { productId, purpose, maxQty, threshold, occupantId } };
  };
}

const isUnbound = (slot: ListedSlot) => slot.purpose === 'stock' && slot.productId === null;

/** Opening stock is for a slot that has never held its product. That is what makes the import safe to repeat. */
async function wasNeverFilled({ tx }: Work, slotId: number) {
  return !!(await tx
    .selectFrom('slot')
    .select('id')
    .where('id', '=', slotId)
    .where((eb) => eb.not(everFilled))
    .executeTakeFirst());
}

async function bookOpeningStock(work: Work, slotId: number, productId: number, quantity: number, consigned?: number) {
  requirePermission(work.actor, 'cutter:stores:opening');
  const place = { slotId, storeroomId: null, holderId: null, orgId: null };
  const lines = [{ productId, quantity, batch: '', bin: '' }];
  await enterOpening(work, { ...place, status: 'unused', condition: 'new', note: '', consigned, lines });
}

export const bindingImportEndpoints = serveImport(bindingImport, {
  name: 'binding',
  list: slots.list,
  columns,
  templateRows: (reading, { cabinetId }) => takeSlotsOf(reading, cabinetId),
  async apply(caller, sheet) {
    const { work, orgOf, noteCreated } = await orgReader(caller, sheet, 'orgName', bindingImport.upload);
    const read = await bindingReader(work);
    const [kept, opened] = [[] as string[], { pieces: 0 }];

    for await (const line of sheet.lines) {
      const { slot, binding } = read(line);
      if (slot) sheet.claim(line, 'position', [slot.id], slotLabel(slot));
      const orgId = await orgOf(line, slot && isUnbound(slot) ? undefined : slot);
      if (!line.valid || !slot) continue;

      const changes = changesTo(slot, { ...binding, orgId });
      const isNew = isUnbound(slot) && Object.keys(changes).length > 0;
      const saves = isNew || sheet.shouldUpdate(changes, line);
      const bound = { ...slot, ...(saves && changes) };
      if (isNew) sheet.add(line);
      if (saves)
        await line.attempt(
          () => bindSlots(work, parseInput(slots.bind, { ...bound, slotIds: [slot.id] }, work)),
          'position',
        );

      const { onHand: quantity = slot.onHand } = line.values;
      if (!line.valid || quantity === slot.onHand || (binding.productId ?? bound.productId) !== bound.productId)
        continue;
      if (!bound.productId) line.refuse('onHand', 'excel.error.stockNeedsProduct');
      else if (quantity === 0 || !(await wasNeverFilled(work, slot.id))) kept.push(slotLabel(slot));
      else {
        opened.pieces += quantity;
        if (opened.pieces > mostImportedPieces)
          throw new Refusal('excel.error.tooManyPieces', { limit: mostImportedPieces });
        await line.attempt(
          () => bookOpeningStock(work, slot.id, bound.productId ?? 0, quantity, line.values.consigned),
          'onHand',
        );
        if (!saves) sheet.add(line);
      }
    }
    noteCreated();
    if (opened.pieces > 0) sheet.note('opened', { total: opened.pieces });
    sheet.noteNames('stockKept', kept);
  },
});
