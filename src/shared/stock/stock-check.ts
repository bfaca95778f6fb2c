import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, nothing, rowId } from '../core/api/values';

const { route } = contractsOf('stock');

export const differenceKinds = choices('stock.kind', {
  slotQuantity: 'red',
  slotAwaited: 'red',
  slotFrozen: 'red',
  toolPlace: 'volcano',
  toolStatus: 'orange',
  toolHolder: 'orange',
  toolProduct: 'orange',
  toolCost: 'gold',
  productTotal: 'gold',
  monthBalance: 'gold',
  consignment: 'gold',
  movementQuantity: 'purple',
  movementValue: 'purple',
  movementCharge: 'purple',
});

const difference = z.object({
  kind: differenceKinds.schema,
  /** Of the slot, tool, product or movement. */
  id: rowId,
  subject: z.string(),
  /** What the stock figure says. */
  recorded: z.string(),
  /** What follows from the ledger. */
  ledger: z.string(),
});
export type Difference = z.output<typeof difference>;

export const stockCheck = route({
  method: 'GET',
  path: '/cutter-tool/stock/verify',
  permission: 'cutter:stock:verify',
  scope: 'organization',
  input: nothing,
  output: z.object({
    checkedAt: instant,
    slots: z.int(),
    tools: z.int(),
    movements: z.int(),
    differences: z.array(difference),
  }),
});
