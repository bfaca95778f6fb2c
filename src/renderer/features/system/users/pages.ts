export const userPages = {};
