import { loading } from '@shared/stock/loading';
import { fills } from '@shared/stock/fills';
import { read, write } from '@server/core/endpoint';
import { dropFills, addFills } from './by-hand';
import { loadSlot } from './load';
import { fillList } from './fill-list';
import { replenishmentImportEndpoints } from '../cabinets/replenishment-import';
import { slotsWithRoom, supplyOf } from './supply';

export const fillEndpoints = [
  write(loading.load, loadSlot),
  read(loading.supply, supplyOf),
  read(loading.targets, slotsWithRoom),
  ...fillList.endpoints(fills.export),
  write(fills.add, addFills),
  write(fills.drop, dropFills),
  ...replenishmentImportEndpoints,
];
