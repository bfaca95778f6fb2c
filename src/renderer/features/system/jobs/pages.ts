export const jobPages = {};
