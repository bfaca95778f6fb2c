import type { Identified } from './columns';

export interface WorkOrderTables {
  workOrder: Identified & { code: string };
}
