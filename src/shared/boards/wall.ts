import * as z from 'zod';
import { contractsOf } from '../api/contracts';
import { instant, nothing, rowId } from '../api/values';
import { cribFigures } from '../crib/dashboard';
import { toolActions } from '../crib/tool-flow';

const { route } = contractsOf('wall');

export const wall = route({
  method: 'GET',
  path: '/kanban/wall',
  permission: 'kanban:wall:view',
  scope: 'organization',
  watches: ['stock', 'cabinet', 'product'],
  passive: true,
  input: nothing,
  output: cribFigures.extend({
    at: instant,
    cabinets: z.array(z.object({ id: rowId, name: z.string(), onHand: z.int(), maxQty: z.int(), low: z.int() })),
    low: z.array(
      z.object({
        id: rowId,
        cabinetName: z.string(),
        position: z.string(),
        productName: z.string(),
        specification: z.string(),
        onHand: z.int(),
        maxQty: z.int(),
      }),
    ),
    latest: z.array(
      z.object({
        id: rowId,
        occurredAt: instant,
        action: toolActions.schema,
        person: z.string(),
        productName: z.string(),
        specification: z.string(),
        quantity: z.int(),
      }),
    ),
  }),
});
