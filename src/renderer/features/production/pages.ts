import { lotPages } from './lots/pages';
import { orderPages } from './orders/pages';
import { productionPlanPages } from './plans/pages';

export const productionPages = { ...orderPages, ...productionPlanPages, ...lotPages };
