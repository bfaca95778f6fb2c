import { findRow } from '@server/core/db/rows';
import { found } from '@server/core/refusal';
import type { Stage } from '../stage';
import { checksOn } from './checks';
import type { DemoPart } from './order-book';

const setupMinutes = { milling: 45, turning: 30 };

/**
 * The part with set-up times, machines and batches. The demo plans an operation on any machine of its workshop, so
 * it names that workshop's group. The impeller is not planned yet, and its blades need the five-axis machine.
 */
export async function routed({ present, machineIds }: Stage, part: DemoPart) {
  const operations = [];
  for (const [index, operation] of part.operations.entries()) {
    const { name, seconds, workshop } = operation;
    const last = found(await findRow(present.tx, 'machine', found(machineIds[workshop].at(-1))));
    operations.push({
      ...operation,
      setupMinutes: setupMinutes[workshop] + (seconds >= 480 ? 45 : 0),
      batch: index < part.operations.length - 1 ? 20 : 0,
      ...checksOn(name, part),
      ...(name === '铣叶片' ? { machineIds: [last.id] } : { machineGroupId: last.groupId }),
    });
  }
  return { ...part, operations };
}
