import { loading } from '@shared/crib/loading';
import { plans } from '@shared/crib/plans';
import { refill } from '@shared/crib/refill';
import { read, write } from '@server/core/http/endpoint';
import { dropPlans, planSlots } from './by-hand';
import { loadSlot } from './load';
import { planList } from './plan-list';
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
