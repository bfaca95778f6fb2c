import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, keyedTable, index }) => {
  await keyedTable(
    'orderBooking',
    { movementId: c.ref('movement') },
    { purchaseOrderId: c.ref('purchaseOrder'), quantity: c.int, received: c.int, closedShort: c.int },
  );
  await index('orderBooking', 'purchaseOrderId');
};
