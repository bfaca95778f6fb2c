import type { Db } from '@server/core/db/schema';
import { naturally } from '@server/core/db/text-search';

/** The machines that can do an order's operation, disabled ones too: its named ones and its group's. Null if any can. */
export async function ableMachines(db: Db, step: { id: number; machineGroupId: number | null }) {
  const named = db.selectFrom('stepMachine').select('machineId').where('stepId', '=', step.id);
  const machines = await db
    .selectFrom('machine')
    .select(['id', 'name', 'enabled', 'orgId'])
    .where((eb) => eb('id', 'in', named).or('groupId', '=', step.machineGroupId ?? 0))
    .orderBy((eb) => naturally(eb.ref('code')))
    .orderBy('id')
    .execute();
  return machines.length === 0 && step.machineGroupId === null ? null : machines;
}
