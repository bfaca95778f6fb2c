import { contractsOf } from '../core/api/contracts';
import { handlingStock } from '../plant/machines';
import type { SlotUse } from './slots';

const slotsFor = (use: SlotUse) =>
  contractsOf('slot').options({
    path: `/cutter-tool/take-tool-grid/options/${use}`,
    permission: handlingStock,
    scope: 'serving',
    watches: ['stock', 'cabinet'],
  });

/** The pickers of places, for every page that has to name one. */
export const stockLookups = {
  storerooms: contractsOf('storeroom').options({
    path: '/cutter-tool/storeroom/options',
    permission: handlingStock,
    scope: 'serving',
    watches: ['storeroom'],
  }),
  /** Each slot's hint says what it is bound to and how full it is. */
  slots: {
    stock: slotsFor('stock'),
    unused: slotsFor('unused'),
    parked: slotsFor('parked'),
    returned: slotsFor('returned'),
  } satisfies Record<SlotUse, unknown>,
};
