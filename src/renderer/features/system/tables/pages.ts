export const tablePages = {};
