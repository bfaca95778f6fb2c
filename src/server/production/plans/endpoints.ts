import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { timeline as timelinePage } from '@shared/production/timeline';
import { read, write } from '@server/core/endpoint';
import { jobListEndpoint } from './job-lists';
import { board, planFacts } from './board';
import { machineWork } from './machine-work';
import { orderSheet } from './order-sheet';
import { ownPlans } from './own-plans';
import { planRows } from './plan-rows';
import { addPlans, editPlan, removePlan } from './planning';
import { showRunningPlan } from './running-plan';
import { planDetails, timeline } from './timeline';

export const productionPlanEndpoints = [
  ...planRows.endpoints(productionPlans.export),
  read(productionPlans.get, planDetails),
  read(productionPlans.timeline, timeline),
  read(timelinePage.board, board),
  read(timelinePage.plan, planFacts),
  read(productionPlans.ofMachine, machineWork),
  jobListEndpoint,
  read(productionPlans.mine, ownPlans),
  read(productionPlans.sheet, orderSheet),
  read(productionPlans.running, showRunningPlan),
  write(planning.add, addPlans),
  write(planning.edit, editPlan),
  write(planning.remove, removePlan),
];
