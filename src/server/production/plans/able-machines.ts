import type { Work } from '@server/core/context';
import type { Db, Row } from '@server/core/db/schema';
import { naturally } from '@server/core/db/text-search';
import { Refusal } from '@server/core/refusal';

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

/** How many machines a refusal names. */
const mostNamed = 5;

export async function requireAble({ tx, t }: Work, step: Row<'orderStep'>, machine: Row<'machine'>) {
  const able = await ableMachines(tx, step);
  if (!able || able.some(({ id }) => id === machine.id)) return;
  const names = able.filter(({ enabled }) => enabled).map(({ name }) => name);
  const machines = [...names.slice(0, mostNamed), ...(names.length > mostNamed ? ['…'] : [])];
  throw new Refusal(
    names.length > 0 ? 'productionPlan.error.notAble' : 'productionPlan.error.noneAble',
    { operation: step.name, machine: machine.name, machines: machines.join(t('user.nameSeparator')) },
    { field: 'machineId' },
  );
}
