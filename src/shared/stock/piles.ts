import * as z from 'zod';
import { namedProduct } from '../catalogue/products';
import {
  flag,
  instant,
  maxQuantity,
  money,
  optionalId,
  price,
  quantity,
  rowId,
  rule,
  text,
  unitPrice,
} from '../core/api/values';
import { calibrationFields } from './calibration';
import { placeKinds, toolConditions, toolStatuses } from './tool-flow';
import { wears } from './wear';

export const toolCode = text(64);
export const toolCodes = z.array(toolCode).max(maxQuantity).nullish();

/** For `refine(codesMatchQuantity, wrongCodeCount)`. */
export const codesMatchQuantity = ({ codes, quantity: wanted }: { codes?: string[] | null; quantity: number }) =>
  !codes?.length || new Set(codes).size === wanted;
export const wrongCodeCount = rule('tool.error.codeCount', { field: 'codes' });

/** Some of the interchangeable tools of one product, with one status, in one place. The oldest are meant. */
export const pile = z
  .object({
    productId: rowId,
    status: toolStatuses.schema,
    place: placeKinds.schema,
    placeId: optionalId,
    quantity,
    condition: toolConditions.schema.nullish(),
    holderId: rowId.nullish(),
    /** At the grinder, the movement that took them there. It tells one grinder's tools from another's. */
    dispatchId: rowId.nullish(),
    /** The movement that brought them onto the books. It tells one delivery's tools from another's. */
    receiptId: rowId.nullish(),
    /** Only this supplier's consigned tools. Without it, our own go first. */
    consignorId: rowId.nullish(),
    codes: toolCodes,
  })
  .refine(codesMatchQuantity, wrongCodeCount);
export type Pile = z.output<typeof pile>;

export const piles = z
  .array(pile)
  .min(1)
  .max(maxQuantity)
  .refine(
    (all) => all.reduce((total, one) => total + one.quantity, 0) <= maxQuantity,
    rule('tool.error.tooMany', { params: { limit: maxQuantity } }),
  );

export const stillGoodPiece = z.object({ place: z.string(), lifeLeft: z.int().nullable() });

export const pileRow = z.object({
  /** The oldest of the tools that the row stands for. */
  id: rowId,
  ...namedProduct,
  /** Set for a marked product, whose pieces are listed one by one. */
  code: z.string().nullable(),
  status: toolStatuses.schema,
  place: placeKinds.schema,
  placeId: rowId.nullable(),
  placeName: z.string(),
  /** For stock in a storeroom: its product's bins there, in walking order. */
  bins: z.string().optional(),
  condition: toolConditions.schema,
  holderId: rowId.nullable(),
  holderName: z.string().nullable(),
  /** The supplier whose consigned tools these are. They add nothing to `value`. */
  consignorId: rowId.nullish(),
  consignorName: z.string().nullish(),
  /** Frozen until a decision, or reserved for a cabinet order. */
  claimed: flag,
  /** On a loan that is not charged, so its return needs no reason. */
  lent: flag.optional(),
  ...calibrationFields,
  /** As their last return said, if it is the same for them all. */
  wear: wears.schema.nullish(),
  /** In per cent, of the still-good piece that would be taken first. Null where that is not known. */
  lifeLeft: z.int().nullish(),
  /** It is used up when it is taken. */
  consumable: flag.optional(),
  /** At the counter: a still-good piece of the product lies somewhere else. */
  stillGood: stillGoodPiece.optional(),
  quantity: z.int(),
  value: money,
  since: instant,
});
export type PileRow = z.input<typeof pileRow>;

/** Where to walk to for it. */
export const whereIs = ({ placeName, bins }: Pick<PileRow, 'placeName' | 'bins'>) =>
  bins ? `${placeName} ${bins}` : placeName;

/** What to send for all, or some, of a listed pile. */
export function pileOf(
  row: PileRow & { dispatchId?: number | null },
  wanted = Math.min(row.quantity, maxQuantity),
): z.input<typeof pile> {
  const { productId, status, place, placeId, condition, holderId, dispatchId, consignorId, code } = row;
  const codes = code ? [code] : null;
  return { productId, status, place, placeId, condition, holderId, dispatchId, consignorId, quantity: wanted, codes };
}

/** The fields of a form that sends tools to a slot or a storeroom. Refine it with `hasOneDestination`. */
export const destinationFields = { slotId: optionalId, storeroomId: optionalId };
export interface Destination {
  slotId?: number | null;
  storeroomId?: number | null;
}
export const hasOneDestination = ({ slotId, storeroomId }: Destination) => !slotId !== !storeroomId;
export const needsOneDestination = rule('tool.error.oneDestination', { field: 'storeroomId' });

export const movedTools = z.object({
  tools: z.array(z.object({ code: z.string(), status: toolStatuses.schema })),
  /** Where they are now, in words. */
  place: z.string(),
});

/** When it happened, for a paper slip that is entered later. It takes `cutter:movement:backdate`. */
export const occurredAt = instant.nullish();

/** What new tools cost: the `price` of one piece, or the `amount` of them all. With neither, the product's price holds. */
export const costFields = { price: unitPrice.nullish(), amount: price.nullish() };
export const hasOneCost = (form: { price?: number | null; amount?: number | null }) =>
  form.price == null || form.amount == null;
export const needsOneCost = rule('input.priceOrAmount', { field: 'amount' });

/** Whether a supplier's new tools stay the supplier's until they are taken. Without it, as is usual for the supplier. */
export const consigned = flag.nullish();
