export type JobTables = object;
