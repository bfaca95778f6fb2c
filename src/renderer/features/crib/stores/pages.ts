export const storesPages = {};
