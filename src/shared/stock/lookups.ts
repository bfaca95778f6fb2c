import { contractsOf } from '../core/api/contracts';
import type { Permission } from '../core/permissions';
import type { SlotUse } from './slots';

const handlingStock = [
  'cutter:approval:list',
  'cutter:count:list',
  'cutter:inventory:list',
  'cutter:movement:list',
  'cutter:plan:list',
  'cutter:record:list',
  'cutter:refill:list',
  'cutter:regrind:list',
  'cutter:returns:list',
  'cutter:scrap:list',
  'cutter:slot:list',
  'cutter:statement:list',
  'cutter:storage:list',
  'cutter:storeroom:list',
  'cutter:stores:list',
  'cutter:tool:load',
  'cutter:tool:take',
  'cutter:workOrder:list',
] satisfies Permission[];

const slotsFor = (use: SlotUse) =>
  contractsOf('slot').options({
    path: `/cutter-tool/take-tool-grid/options/${use}`,
    permission: handlingStock,
    scope: 'serving',
    watches: ['stock', 'cabinet'],
  });

/** The pickers of places and machines, for every page that has to name one. */
export const stockLookups = {
  storerooms: contractsOf('storeroom').options({
    path: '/cutter-tool/storeroom/options',
    permission: handlingStock,
    scope: 'serving',
    watches: ['storeroom'],
  }),
  machines: contractsOf('machine').options({
    path: '/cutter-tool/machine/options',
    permission: [
      'cutter:machine:list',
      'cutter:cost:list',
      'production:plan:list',
      'production:output:list',
      'production:output:report',
      ...handlingStock,
    ],
    scope: 'serving',
    watches: ['machine'],
  }),
  /** Each slot's hint says what it is bound to and how full it is. */
  slots: {
    stock: slotsFor('stock'),
    unused: slotsFor('unused'),
    parked: slotsFor('parked'),
    returned: slotsFor('returned'),
  } satisfies Record<SlotUse, unknown>,
};
