export const returnPages = {};
