import type { Identified } from './columns';

export interface AlarmTables {
  alarm: Identified & { code: string };
}
