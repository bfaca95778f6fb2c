import * as z from 'zod';
import { rowId } from '../core/api/values';

export const machineAtWork = z.object({
  id: rowId,
  name: z.string(),
  state: z.enum(['running', 'overrunning', 'paused', 'idle']),
});

/** The plan that a machine is on. */
export const machineJob = z.object({
  partName: z.string(),
  operation: z.string(),
  operatorName: z.string(),
  good: z.int(),
  /** As in the list of plans. */
  made: z.int(),
  quantity: z.int(),
});
