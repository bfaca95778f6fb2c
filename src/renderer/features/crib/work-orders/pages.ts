export const workOrderPages = {};
