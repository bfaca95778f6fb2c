export const lotPages = {};
