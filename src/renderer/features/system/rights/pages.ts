export const rightsPages = {};
