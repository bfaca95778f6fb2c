export const logPages = {};
