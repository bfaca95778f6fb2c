// The lines of a delivery while they are typed, scanned, or offered from a purchase order.
import { maxQuantity } from '@shared/core/api/values';
import type { AwaitedOrder } from '@shared/stock/deliveries';
import { mostDeliveryLines, type DeliveryLine } from '@shared/stock/stores';
import { yuanFor } from '@renderer/features/catalogue/units';

/** A line as it is being typed. `quantity` and `price` are in its unit, which holds `unitSize` pieces. */
export type Draft = Partial<Record<keyof DeliveryLine, number | string>> & {
  key: number;
  unitSize?: number;
  /** What a piece costs unless the line says otherwise. */
  listPrice?: number;
  /** An order put it here. Without a quantity, it was not delivered. */
  fromOrder?: boolean;
  /** Its quantity is still the order's, and nobody has counted it. */
  offered?: boolean;
};

export const firstLines = [{ key: 0 }] as unknown as DeliveryLine[];

const isBlank = ({ productId, quantity, price, amount, batch, bin }: Draft) =>
  !productId && (quantity ?? price ?? amount) == null && !batch && !bin;

export const isUndelivered = ({ fromOrder, quantity }: Draft) => !!fromOrder && !quantity;

export const nextKey = (lines: readonly Draft[]) => (lines.at(-1)?.key ?? 0) + 1;

export const piecesOf = ({ quantity, unitSize = 1 }: Draft) =>
  typeof quantity === 'number' ? Number((quantity * unitSize).toFixed(6)) : quantity;

export function amountOfLine(line: Draft) {
  const { quantity, price, amount, listPrice } = line;
  if (amount !== undefined) return typeof amount === 'number' ? amount : undefined;
  return price === undefined ? yuanFor(piecesOf(line), listPrice) : yuanFor(quantity, price);
}

/** In pieces, and without the lines that were added and never touched. */
export const linesToSend = (lines: DeliveryLine[] = []) =>
  (lines as Draft[])
    .filter((line) => !isBlank(line) && !isUndelivered(line))
    .map((line) => {
      const { productId, quantity, price, amount, batch, bin, unitSize = 1 } = line;
      // A pack's price need not divide among its pieces, so it goes as the amount.
      const ofPacks = unitSize > 1 ? yuanFor(quantity, price) : undefined;
      const cost = ofPacks === undefined ? { price, amount } : { amount: ofPacks };
      return { productId, quantity: piecesOf(line), batch, bin, ...cost } as DeliveryLine;
    });

export interface Box {
  productId: number;
  quantity: number;
  batch: string;
}

/** Adds a scan's pieces to the line of its product and batch, or else starts one. Once boxes are scanned, only they count. */
export function withBox(before: readonly Draft[], { productId, quantity, batch }: Box): Draft[] {
  const lines = before.map((line) => (line.offered ? { ...line, quantity: undefined, offered: false } : line));
  const ofProduct = lines.filter((line) => line.productId === productId);
  const same = ofProduct.find((line) => (line.batch ?? '') === batch) ?? ofProduct.find(isUndelivered);
  if (!same) return [...lines.filter((line) => !isBlank(line)), { key: nextKey(lines), productId, quantity, batch }];
  const pieces = (Number(same.quantity) || 0) + quantity / (same.unitSize ?? 1);
  return lines.map((line) => (line === same ? { ...same, batch: batch || same.batch, quantity: pieces } : line));
}

/** Offers what an order still awaits, as far as one receipt can hold it. Lines that were counted first stay the delivery. */
export function withOrder(before: readonly Draft[], order?: AwaitedOrder): Draft[] {
  const own = before.filter((line) => !isBlank(line) && !line.offered && !isUndelivered(line));
  let room = maxQuantity;
  function offer(open: number) {
    const quantity = Math.min(open, room);
    room -= quantity;
    return { fromOrder: true, offered: true, unitSize: 1, quantity: quantity || undefined };
  }
  const awaited = order?.lines ?? [];
  const kept = own.map((line) => {
    const ordered = awaited.find(({ productId }) => productId === line.productId);
    return ordered && line.quantity === undefined
      ? Object.assign(offer(ordered.open), { key: line.key, productId: line.productId })
      : line;
  });
  const others = awaited
    .filter(({ productId }) => !own.some((line) => line.productId === productId))
    .slice(0, Math.max(0, mostDeliveryLines - own.length))
    .map(({ productId, open }, index) =>
      Object.assign(offer(own.length > 0 ? 0 : open), { key: nextKey(before) + index, productId }),
    );
  return kept.length + others.length > 0 ? [...kept, ...others] : [{ key: nextKey(before) }];
}
