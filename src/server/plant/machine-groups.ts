import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { machineGroupOptions, machineGroups } from '@shared/plant/machine-groups';
import type { Reading, Work } from '@server/core/context';
import { requireNoHistory } from '@server/core/db/history';
import { chosenRow, insertRow, lockRow, saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { naturally } from '@server/core/db/text-search';
import { folded } from '@server/core/excel/tidy';
import { fieldLabel } from '@server/core/field-labels';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { serveResource } from '@server/core/lists/resource';
import { Refusal } from '@server/core/refusal';

type GroupForm = Parsed<typeof machineGroups.add>;

const membersIn = ({ db, scope }: Reading) =>
  db
    .selectFrom('machine')
    .select(['id', 'name', 'groupId'])
    .where('groupId', 'is not', null)
    .where((eb) => scope.filter(eb.ref('orgId')));

async function withMachines(groups: Row<'machineGroup'>[], reading: Reading) {
  const members = await membersIn(reading)
    .orderBy(naturally(sql.ref('code')))
    .orderBy('id')
    .execute();
  const byGroup = Map.groupBy(members, ({ groupId }) => groupId);
  return groups.map((group) => {
    const own = byGroup.get(group.id) ?? [];
    return Object.assign(group, {
      machineIds: own.map(({ id }) => id),
      machineNames: own.map(({ name }) => name).join(reading.t('user.nameSeparator')),
    });
  });
}

const rows = listing(
  machineGroups.list,
  { query: ({ db }) => db.selectFrom('machineGroup').selectAll(), order: ['name', 'id'] },
  withMachines,
);

/** Whatever its width, case and spaces. */
const findGroup = async (db: Db, name: string) =>
  (await db.selectFrom('machineGroup').selectAll().orderBy('id').execute()).find(
    (group) => folded(group.name) === folded(name),
  );

/** The id of the group with this name, which is added if it is new. A blank name has none. */
export async function groupNamed({ tx, changed }: Work, name: string) {
  if (!folded(name)) return null;
  const known = await findGroup(tx, name);
  if (known) return known.id;
  changed('machine');
  return insertRow(tx, 'machineGroup', { name });
}

async function requireFreeName(work: Work, name: string, except?: number) {
  const other = await findGroup(work.tx, name);
  const field = fieldLabel(work, 'machineGroup', 'name');
  if (other && other.id !== except)
    throw new Refusal('common.error.taken', { field, value: other.name }, { field: 'name' });
}

/** Machines outside the caller's scope stay as they are. */
async function chooseMachines(work: Work, groupId: number, wanted: GroupForm['machineIds']) {
  const { tx, scope } = work;
  const members = (await membersIn(work).where('groupId', '=', groupId).execute()).map(({ id }) => id);
  const chosen = new Set(wanted ?? members);
  const moved = [...members, ...chosen].filter((id) => chosen.has(id) !== members.includes(id));
  for (const id of moved.sort((a, b) => a - b)) {
    if (chosen.has(id)) scope.require(await chosenRow(tx, 'machine', id, 'machineIds'));
    await saveEdit(tx, 'machine', { id }, { groupId: chosen.has(id) ? groupId : null });
  }
  work.changed('machine');
}

export const machineGroupEndpoints = [
  ...serveResource(machineGroups, rows, {
    async add(work, { machineIds, ...form }) {
      await requireFreeName(work, form.name);
      const id = await insertRow(work.tx, 'machineGroup', form);
      await chooseMachines(work, id, machineIds);
      return id;
    },
    async edit(work, { id, version, machineIds, ...form }) {
      await requireFreeName(work, form.name, id);
      await saveEdit(work.tx, 'machineGroup', { id, version }, form);
      await chooseMachines(work, id, machineIds);
    },
    async remove(work, id) {
      const { tx, scope } = work;
      const group = await lockRow(tx, 'machineGroup', id);
      const members = await tx.selectFrom('machine').select('orgId').where('groupId', '=', id).execute();
      if (!scope.isEverything && !members.every((machine) => scope.covers(machine)))
        throw new Refusal('machineGroup.error.othersMachines', { name: group.name });
      await requireNoHistory(work, 'machineGroup', group);
      await chooseMachines(work, id, []);
      await tx.deleteFrom('machineGroup').where('id', '=', id).execute();
    },
  }),
  serveOptions(machineGroupOptions, ({ db }) =>
    db
      .selectFrom('machineGroup')
      .select(['id as value', 'name as label', 'note as hint'])
      .select([sql<string>`''`.as('terms'), sql<number>`1`.as('enabled')]),
  ),
];
