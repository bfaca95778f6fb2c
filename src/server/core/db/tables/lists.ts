export type ListTables = object;
