import { loading } from '@shared/stock/loading';
import { plans } from '@shared/stock/fills';
import { refill } from '@shared/stock/refill';
import { read, write } from '@server/core/endpoint';
import { dropPlans, planSlots } from './by-hand';
import { loadSlot } from './load';
import { planList } from './fill-list';
import { refillProposal } from './refill';
import { replenishmentImportEndpoints } from './replenishment-import';
import { slotsWithRoom, supplyOf } from './supply';

export const planEndpoints = [
  write(loading.load, loadSlot),
  read(loading.supply, supplyOf),
  read(loading.targets, slotsWithRoom),
  ...planList.endpoints(plans.export),
  write(plans.add, planSlots),
  write(plans.drop, dropPlans),
  ...replenishmentImportEndpoints,
  ...refillProposal.endpoints(refill.export),
];
