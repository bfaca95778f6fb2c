import * as z from 'zod';
import { productNames } from '../catalogue/products';
import { supplierName } from '../catalogue/suppliers';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, optionalId, optionalText, quantity, rowId, rule, shownUnitPrice } from '../core/api/values';
import { orderedFields } from './deliveries';
import {
  codesMatchQuantity,
  consigned,
  costFields,
  hasOneCost,
  movedTools,
  needsOneCost,
  occurredAt,
  toolCodes,
  wrongCodeCount,
} from './piles';
import { toolConditions } from './tool-flow';

const { route } = contractsOf('tool');

const slotFigures = z.object({
  id: rowId,
  cabinetName: z.string(),
  position: z.string(),
  onHand: z.int(),
  /** On hand and not frozen. */
  available: z.int(),
  planned: z.int(),
  maxQty: z.int(),
  /** How many a load may bring, the planned ones among them. */
  room: z.int(),
});

const source = z.object({
  id: rowId,
  name: z.string(),
  /** The product's bins there. */
  bins: z.string(),
  /** What the slot can get from there, including what is set aside for it. */
  quantity: z.int(),
  setAside: z.int(),
  conditions: z.array(z.object({ condition: toolConditions.schema, quantity: z.int() })),
  /** Of a marked product, in the order in which a load takes them. */
  codes: z.array(z.string()),
});
export type Source = z.input<typeof source>;

const supply = slotFigures.extend({
  productId: rowId,
  ...productNames,
  marked: flag,
  price: shownUnitPrice,
  packSize: z.int(),
  packUnit: z.string(),
  pieceUnit: z.string(),
  supplierName: z.string(),
  /** The one that has set tools aside comes first, then the best stocked. */
  storerooms: z.array(source),
});
export type Supply = z.input<typeof supply>;

const seeing = { method: 'GET', scope: 'organization', watches: ['stock', 'cabinet', 'storeroom'] } as const;

export const loading = {
  /** From a storeroom, by `condition` or `codes` if given. Without one, a supplier's new tools. */
  load: route({
    method: 'POST',
    path: '/cutter-tool/tool/load',
    permission: 'cutter:tool:load',
    scope: 'organization',
    input: z
      .object({
        slotId: rowId,
        quantity,
        storeroomId: optionalId,
        condition: toolConditions.schema.nullish(),
        codes: toolCodes,
        ...costFields,
        /** Without one, the product's. */
        supplierName,
        batch: optionalText(50),
        consigned,
        ...orderedFields,
        occurredAt,
      })
      .refine(codesMatchQuantity, wrongCodeCount)
      .refine(hasOneCost, needsOneCost)
      .refine(
        ({ storeroomId, codes, condition }) => !!storeroomId || (!codes?.length && (condition ?? 'new') === 'new'),
        rule('plan.error.supplierBringsNew', { field: 'storeroomId' }),
      )
      .refine(
        (form) =>
          !form.storeroomId ||
          ((form.price ?? form.amount) == null && !form.batch && !form.supplierName && !form.consigned),
        rule('plan.error.pricedAlready', { field: 'price' }),
      )
      .refine(
        (form) => !form.storeroomId || !form.purchaseOrderId,
        rule('receipt.error.alreadyReceived', { field: 'purchaseOrderId' }),
      ),
    output: movedTools,
  }),
  /** Where a slot can be filled from. */
  supply: route({
    ...seeing,
    path: '/cutter-tool/take-tool-grid/:id/supply',
    permission: ['cutter:tool:load', 'cutter:plan:add'],
    input: byId,
    output: supply,
  }),
  /** The open slots that have room for a product, the emptiest first. */
  targets: route({
    ...seeing,
    path: '/cutter-tool/product/:id/slots-with-room',
    permission: ['cutter:tool:load', 'cutter:stores:transfer'],
    input: byId,
    output: z.array(slotFigures.extend({ planStoreroomId: rowId.nullable() })),
  }),
};
