export const countPages = {};
