export const orderPages = {};
