import { contractsOf } from '../core/api/contracts';
import { flag, nothing } from '../core/api/values';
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

/** Whether the factory has any cabinet. Without one, the pages leave out all that is about slots. */
export const hasCabinets = contractsOf('cabinet').route({
  method: 'GET',
  path: '/cutter-tool/any-cabinet',
  internal: true,
  openTo: ['worker'],
  permission: 'signedIn',
  scope: 'factory',
  watches: ['cabinet'],
  input: nothing,
  output: flag,
});

/** Whether the factory has any consignment. Without it, no form asks whose new tools are. */
export const hasConsignment = contractsOf('stores').route({
  method: 'GET',
  path: '/cutter-tool/any-consignment',
  internal: true,
  permission: 'signedIn',
  scope: 'factory',
  watches: ['supplier', 'stock'],
  input: nothing,
  output: flag,
});
