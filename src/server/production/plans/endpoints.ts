import { planning } from '@shared/production/planning';
import { write } from '@server/core/http/endpoint';
import { addPlans, editPlan, removePlan } from './planning';

export const productionPlanEndpoints = [
  write(planning.add, addPlans),
  write(planning.edit, editPlan),
  write(planning.remove, removePlan),
];
