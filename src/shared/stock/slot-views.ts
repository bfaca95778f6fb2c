import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, money, rowId } from '../core/api/values';
import { pileRow } from './piles';
import { slotRow, slots } from './slots';

const { route } = contractsOf('slot');

const { permission, scope, watches } = slots.grid;

/** What the slot grid and the stock list show beside the slots themselves. */
export const slotViews = {
  /** Whatever lies in a slot, in any status, with the cabinet that the slot is in. */
  inside: route({
    method: 'GET',
    path: '/cutter-tool/take-tool-grid/:id/piles',
    permission,
    scope,
    watches,
    input: byId,
    output: z.object({ cabinetId: rowId, piles: z.array(pileRow) }),
  }),
  /** Over every page of the stock list, with the same filters. */
  totals: route({
    method: 'GET',
    path: '/cutter-tool/take-tool-grid/totals',
    permission: slots.list.permission,
    scope: slots.list.scope,
    watches,
    input: slots.list.input,
    output: z.object({ onHand: z.int(), available: z.int(), planned: z.int(), needsRefill: z.int(), value: money }),
  }),
  /** What the labels of the cabinet `id` say, in the order of its slots. */
  labels: route({
    method: 'GET',
    path: '/cutter-tool/cabinet/:id/labels',
    permission: 'cutter:slot:print',
    scope: 'organization',
    watches,
    input: byId,
    output: z.array(
      slotRow.pick({
        id: true,
        code: true,
        cabinetName: true,
        side: true,
        position: true,
        purpose: true,
        productName: true,
        specification: true,
        occupantName: true,
      }),
    ),
  }),
};

/** The `data` of the refusal `slot.error.notEmpty`: the slots that have to be emptied first. */
export const occupiedSlots = z.object({ slots: z.array(slotRow) });
