import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, rowId } from '../core/api/values';

const { route } = contractsOf('leaver');

export const heldKinds = choices('leaver.kind', { inUse: 'blue', parked: 'geekblue', order: 'gold', slot: 'cyan' });

/** What can become of something that a leaver has. The first four return tools, for that reason. */
export const leaverActions = choices('leaver.action', {
  changeLine: 'purple',
  grinding: 'magenta',
  scrap: 'red',
  wrongTake: 'orange',
  handOver: 'blue',
  close: 'default',
});
export type LeaverAction = ValueOf<typeof leaverActions>;

const heldItem = z.object({
  /** For the `inHand` of a user's edit. That of tools lapses when their number changes. */
  key: z.string(),
  kind: heldKinds.schema,
  name: z.string(),
  detail: z.string(),
  /** Of tools. */
  quantity: z.int().nullable(),
  /** Frozen until a decision, or reserved for a cabinet order. */
  claimed: flag,
  /** Those that the caller has the rights for. */
  actions: z.array(leaverActions.schema),
});
export type HeldItem = z.input<typeof heldItem>;

export const leavers = {
  /** All that a person has in hand, for whoever may disable them. */
  held: route({
    method: 'GET',
    path: '/cutter-tool/leaver/held',
    internal: true,
    permission: 'system:user:edit',
    scope: 'organization',
    watches: ['stock', 'workOrder', 'cabinet'],
    input: z.object({ userId: rowId }),
    output: z.array(heldItem),
  }),
};
