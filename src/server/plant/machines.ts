import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { machineHeading, machines, machineOptions } from '@shared/plant/machines';
import type { Reading, Work } from '@server/core/context';
import { requireNoHistory } from '@server/core/db/history';
import { chosenRow, findRow, insertRow, lockRow, requireUnique, saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { initialsOf, matchesWords } from '@server/core/db/text-search';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { serveResource } from '@server/core/lists/resource';
import { found } from '@server/core/refusal';
import { scopeFor } from '@server/system/access/data-scope';
import { claimCodes } from '@server/system/codes/claim';
import { groupNamed } from './machine-groups';
import { downReason, isDownAt } from './down-machines';

type MachineForm = Parsed<typeof machines.add>;

const searched = ['code', 'name', 'initials'].map((column) => sql.ref(`machine.${column}`));
export const machineMatches = (keyword: string | undefined) => matchesWords(searched, keyword);

const rows = listing(machines.list, {
  query: ({ db, scope, now }, { keyword }) =>
    db
      .selectFrom('machine')
      .innerJoin('org', 'org.id', 'machine.orgId')
      .leftJoin('machineGroup', 'machineGroup.id', 'machine.groupId')
      .selectAll('machine')
      .select(['org.name as orgName', sql<string>`coalesce("machineGroup".name, '')`.as('groupName')])
      .select(downReason(now).as('downReason'))
      .where(machineMatches(keyword))
      .where((eb) => scope.filter(eb.ref('machine.orgId'))),
  order: ['code'],
});

/** For a machine that nobody chose just now, such as a plan's: once it is disabled, nothing more is charged to it. */
export const inService = async (db: Db, id: number | null | undefined) =>
  id && (await findRow(db, 'machine', id))?.enabled ? id : null;

async function lockVisibleMachine({ tx, scope, changed }: Work, id: number) {
  const machine = await lockRow(tx, 'machine', id);
  scope.require(machine);
  changed('machine', machine);
  return machine;
}

async function checked(work: Work, { groupName, ...form }: MachineForm, before?: Row<'machine'>) {
  work.scope.require(form);
  if (form.orgId !== before?.orgId) await chosenRow(work.tx, 'org', form.orgId, 'orgId');
  const { code, name } = form;
  await requireUnique(work, { area: 'machine', table: 'machine', except: before?.id }, { code, name });
  await claimCodes(work, [{ kind: 'machine', code, id: before?.id, before: before?.code, field: 'code' }]);
  work.changed('machine', form);
  const group = groupName !== undefined && { groupId: await groupNamed(work, groupName ?? '') };
  return { ...form, ...group, initials: await initialsOf(name) };
}

export async function addMachine(work: Work, form: MachineForm) {
  const values = await checked(work, form);
  return insertRow(work.tx, 'machine', values);
}

export async function editMachine(work: Work, { id, version, ...form }: Parsed<typeof machines.edit>) {
  const values = await checked(work, form, await lockVisibleMachine(work, id));
  await saveEdit(work.tx, 'machine', { id, version }, values);
}

async function headingOf(reading: Reading, { id }: { id: number }) {
  const { db, actor } = reading;
  const row = await findRow(db, 'machine', id);
  const machine = found(row && reading.scope.covers(row) ? row : undefined);
  const scope = await scopeFor(db, actor, machines.list.permission);
  const [down = null] = await db
    .selectFrom('downtime')
    .selectAll()
    .where('machineId', '=', id)
    .where(isDownAt(reading.now))
    .orderBy('kind')
    .execute();
  return { ...machine, down, listed: scope.covers(machine) ? await rows.one({ ...reading, scope }, id) : null };
}

export const machineEndpoints = [
  read(machineHeading, headingOf),
  ...serveResource(machines, rows, {
    add: addMachine,
    edit: editMachine,
    async remove(work, id) {
      const machine = await lockVisibleMachine(work, id);
      await requireNoHistory(work, 'machine', machine);
      await work.tx.deleteFrom('machine').where('id', '=', id).execute();
    },
  }),
  serveOptions(machineOptions, ({ db, scope }) =>
    db
      .selectFrom('machine')
      .select(['id as value', 'name as label', 'code as hint', 'initials as terms', 'enabled'])
      .where((eb) => scope.filter(eb.ref('orgId'))),
  ),
];
