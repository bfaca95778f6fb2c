import { stores } from '@shared/stock/stores';
import { stockStatuses } from '@shared/stock/tool-flow';
import { write } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { withLifeLeft } from '../ledger/life-left';
import { inAnyStoreroom, pilesOf } from '../ledger/piles';
import { enterOpening, receiveDelivery } from './arrivals';
import { binEndpoints } from './bin-endpoints';
import { storeroomEndpoints } from './storerooms';
import { sendBack, transferFromSlot, transferTools, unloadSlots } from './transfers';

const stock = listing(
  stores.list,
  {
    query: (reading, _, { keys }) => pilesOf(reading, stockStatuses, { keys, byOwner: true }).where(inAnyStoreroom),
    narrow: true,
    countsInPage: true,
    natural: ['placeName', 'bins'],
    order: ['productName', 'specification', 'id'],
  },
  (rows, reading) => withLifeLeft(reading, rows),
);

export const storesEndpoints = [
  ...storeroomEndpoints,
  ...binEndpoints,
  ...stock.endpoints(stores.export),
  write(stores.receive, receiveDelivery),
  write(stores.opening, enterOpening),
  write(stores.transfer, transferTools),
  write(stores.transferFromSlot, transferFromSlot),
  write(stores.unload, unloadSlots),
  write(stores.sendBack, sendBack),
];
