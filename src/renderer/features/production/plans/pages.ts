export const productionPlanPages = {};
