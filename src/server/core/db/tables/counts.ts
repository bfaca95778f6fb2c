import type { Identified } from './columns';

export interface CountTables {
  stockCount: Identified & { code: string };
}
