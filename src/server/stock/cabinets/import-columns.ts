// How a sheet names a slot and a product. The bindings and the replenishment sheet share it.
import { anyText } from '@shared/core/api/values';
import type { Reading } from '@server/core/context';
import { column } from '@server/core/imports/columns';
import { compositeName, lookupOf } from '@server/core/imports/lookup';
import { inGridOrder, visibleSlots } from './slot-list';

export const positionColumn = column.code(anyText(20), {
  required: true,
  hint: 'position',
  aliases: `格口, 格口位置, 格口号, 格口编号, 格位, 格号, 储格, 货道, 货道号, 储位, 库位, 货位, 仓位, Slot, Slot No,
    Slot number, Location, Bin`,
});

export const productColumns = {
  materialCode: column.code(anyText(50), {
    aliases: `物料编号, 物料代码, 存货编码, 料号, 品号, 刀具编号, 刀具编码, 产品编号, 产品编码, 编码, Item code,
      Item number, Item No, Part number, Part No, Tool No, SKU, Code`,
  }),
  productName: column.text(anyText(100), {
    field: 'productId',
    aliases: `刀具名称, 刀具产品, 产品名称, 物料名称, 存货名称, 品名, 名称, Product name, Item name, Tool name, Name,
      Description`,
  }),
  specification: column.text(anyText(100), { aliases: '规格型号, 型号规格, 规格, 型号, Spec, Size' }),
};

/** The take slots that the caller may see, of one cabinet or of all. */
export const takeSlotsOf = (reading: Reading, cabinetId?: number) =>
  inGridOrder(
    visibleSlots(reading)
      .where('slot.side', '=', 'take')
      .$if(!!cabinetId, (slots) => slots.where('slot.cabinetId', '=', cabinetId ?? 0))
      .orderBy('slot.cabinetId'),
  );

export type ListedSlot = Awaited<ReturnType<typeof takeSlotsOf>>[number];

export async function slotLookup(reading: Reading, cabinetId?: number) {
  const byPosition = await lookupOf(await takeSlotsOf(reading, cabinetId), (slot) => [
    compositeName(String(slot.cabinetId), slot.position),
  ]);
  // People write A01 for A1.
  return (id: number, position: string) =>
    byPosition(compositeName(String(id), position.replace(/(?<=[a-z])-?0*(?=\d)/i, '')));
}
