import * as z from 'zod';
import { supplierName } from '../catalogue/suppliers';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import type { Access } from '../core/api/route';
import { byId, flag, optionalId, optionalText, quantity, rowId, text, whole } from '../core/api/values';
import {
  codesMatchQuantity,
  consigned,
  costFields,
  hasOneCost,
  needsOneCost,
  toolCode,
  toolCodes,
  wrongCodeCount,
} from '../stock/piles';
import { returnReasons } from '../stock/tool-flow';
import { cabinetOrderStatuses, type CabinetOrderAction } from './order-flow';
import { takeWarnings } from './override';

const { route } = contractsOf('workOrder');

export const orderState = z.object({
  id: rowId,
  code: z.string(),
  status: cabinetOrderStatuses.schema,
  abnormal: flag,
});

export const loadSources = choices('workOrder.source', { storeroom: 'green', supplier: 'blue' });

/** A tool that is being replaced was not taken by mistake. */
export const replaceReason = returnReasons.schema.exclude(['wrongTake']);

const step = <Input extends z.ZodObject>(name: string, permission: Access, input: Input) =>
  route({
    method: 'POST',
    path: `/cutter-tool/work-order/:id/${name}`,
    permission,
    scope: 'organization',
    input,
    output: orderState,
  });

/** A supplier's user takes these steps on the replenishments that they are given. */
const forSuppliers = { openTo: ['supplier'] } as const;
const perform = 'cutter:workOrder:perform';
const withReason = byId.extend({ reason: text(200) });
const withNote = byId.extend({ note: optionalText(200) });

/** One route for each action of the state table. */
export const orderSteps = {
  reassign: step('reassign', 'cutter:workOrder:reassign', byId.extend({ receiverId: rowId })),
  accept: { ...step('accept', 'cutter:workOrder:accept', byId), ...forSuppliers },
  start: { ...step('start', 'cutter:workOrder:start', byId), ...forSuppliers },
  /** From the storeroom where the line's tools are set aside, unless another or a supplier is named, or a supplier's user loads. */
  load: {
    ...forSuppliers,
    ...step(
      'load',
      perform,
      byId
        .extend({
          lineId: rowId,
          quantity,
          source: loadSources.schema.default('storeroom'),
          storeroomId: optionalId,
          codes: toolCodes,
          ...costFields,
          supplierName,
          batch: optionalText(50),
          consigned,
        })
        .refine(codesMatchQuantity, wrongCodeCount)
        .refine(hasOneCost, needsOneCost),
    ),
  },
  /** Empties a line's slot. `counted` is what was found in it. */
  collect: step(
    'collect',
    perform,
    byId.extend({ lineId: rowId, counted: whole().nullish(), storeroomId: optionalId }),
  ),
  takeNew: { ...step('take-new', perform, byId), output: orderState.extend({ warnings: takeWarnings }) },
  /** `oldCode` names the tool that really came back, and `missing` says that none did. */
  depositOld: step(
    'deposit-old',
    perform,
    byId.extend({
      reason: replaceReason.nullish(),
      oldCode: toolCode.nullish(),
      missing: z.boolean().default(false),
    }),
  ),
  deposit: step('deposit', perform, byId),
  pickUp: step('pick-up', perform, byId),
  finish: { ...step('finish', 'cutter:workOrder:finish', byId), ...forSuppliers },
  settle: step('settle', 'cutter:workOrder:settle', byId),
  cancel: step('cancel', 'cutter:workOrder:cancel', byId),
  terminate: step('terminate', 'cutter:workOrder:terminate', withReason),
  flag: step('flag', 'cutter:workOrder:flag', withReason),
  /** Clearing opens the way to settling, so it takes that permission. */
  clearFlag: step('clear-flag', 'cutter:workOrder:settle', withNote),
  renewCode: { ...step('renew-code', ['cutter:workOrder:add', 'cutter:workOrder:start'], byId), ...forSuppliers },
} satisfies Record<CabinetOrderAction, unknown>;

/** Takes an order's QR code or a person's badge. As `token`, the operation log leaves it out. */
export const scanOrder = route({
  method: 'POST',
  path: '/cutter-tool/work-order/scan',
  ...forSuppliers,
  permission: 'cutter:workOrder:list',
  scope: 'organization',
  input: z.object({ token: text(100) }),
  output: orderState.extend({ started: z.boolean() }),
});
