// What a part's operations and an order's own copies of them have in common.
import { sql } from 'kysely';
import type * as z from 'zod';
import type { routingForm } from '@shared/production/routing';
import { supplierNamed } from '@server/catalogue/suppliers';
import type { Work } from '@server/core/context';
import { batches, findRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { Refusal } from '@server/core/refusal';

export type Routing = Omit<Row<'operation'>, 'id' | 'partId' | 'sequence' | 'name'> & { machineIds: number[] };
export type GivenRouting = Partial<z.output<typeof routingForm>> & { seconds?: number };

const inHouseOnly = { seconds: 0, setupMinutes: 0, machineIds: [], machineGroupId: null, batch: 0, firstPiece: 0 };
const outsourcedOnly = { supplierId: null, leadDays: 0, price: 0 };
export const plainRouting: Routing = { ...inHouseOnly, ...outsourcedOnly, inspected: 0 };

const routingFields = Object.keys(plainRouting) as (keyof Routing)[];

export const differences = (before: Routing, after: Routing) =>
  routingFields.filter((field) => String(before[field]) !== String(after[field]));

export const only = (routing: Partial<Routing>, fields: readonly (keyof Routing)[]): Partial<Routing> =>
  Object.fromEntries(fields.flatMap((field) => (routing[field] === undefined ? [] : [[field, routing[field]]])));

/** What is given, laid over what is stored, without the fields that such an operation cannot have. */
export function merged(before: Routing, given: Partial<Routing>, isLast: boolean): Routing {
  const all = { ...plainRouting, ...only(before, routingFields), ...only(given, routingFields) };
  return {
    ...all,
    machineIds: [...new Set(all.machineIds)].sort((a, b) => a - b),
    ...(all.supplierId ? inHouseOnly : outsourcedOnly),
    ...(isLast && { inspected: 0 }),
  };
}

/** As `merged`, for someone's input. What it newly names must exist and be enabled. */
export async function checkedRouting(
  work: Work,
  before: Routing,
  { supplierName, ...given }: GivenRouting,
  { name: operation, isLast }: { name: string; isLast: boolean },
) {
  const byName = given.supplierId === undefined && supplierName && (await supplierNamed(work, supplierName));
  const after = merged(before, byName ? { ...given, supplierId: byName.id } : given, isLast);

  const named = [
    ['machine', after.machineIds, before.machineIds],
    ['machineGroup', [after.machineGroupId], [before.machineGroupId]],
    ['supplier', [after.supplierId], [before.supplierId]],
  ] as const;
  for (const [table, ids, known] of named)
    for (const id of ids) {
      if (id === null || known.includes(id)) continue;
      const row = await findRow(work.tx, table, id);
      if (!row) throw new Refusal('routing.error.gone', { operation }, { field: 'operations' });
      if ('enabled' in row && !row.enabled)
        throw new Refusal('routing.error.disabled', { operation, name: row.name }, { field: 'operations' });
    }
  return after;
}

const machineLinks = {
  operation: { table: sql.table('operationMachine'), key: sql.ref('operationId') },
  orderStep: { table: sql.table('stepMachine'), key: sql.ref('stepId') },
};
type Owner = keyof typeof machineLinks;

export async function withMachineIds<Own extends { id: number }>(db: Db, owner: Owner, rows: readonly Own[]) {
  const { table, key } = machineLinks[owner];
  const links = [];
  for (const ids of batches(rows.map(({ id }) => id))) {
    const query = sql<{ id: number; machineId: number }>`
      select ${key} as id, "machineId" from ${table} where ${key} in (${sql.join(ids)}) order by "machineId"`;
    links.push((await query.execute(db)).rows);
  }
  const byOwner = Map.groupBy(links.flat(), ({ id }) => id);
  return rows.map((row) => Object.assign(row, { machineIds: byOwner.get(row.id)?.map((one) => one.machineId) ?? [] }));
}

export async function saveMachineIds({ tx }: Work, owner: Owner, id: number, before: number[], after: number[]) {
  if (String(before) === String(after)) return;
  const { table, key } = machineLinks[owner];
  await sql`delete from ${table} where ${key} = ${id}`.execute(tx);
  const values = after.map((machineId) => sql`(${id}, ${machineId})`);
  if (values.length > 0) await sql`insert into ${table} (${key}, "machineId") values ${sql.join(values)}`.execute(tx);
}

/** Makes a function that names a machine, a group or a supplier. */
export async function namesIn(db: Db, table: 'machine' | 'machineGroup' | 'supplier') {
  const rows = await db.selectFrom(table).select(['id', 'name']).execute();
  const names = new Map<number | null, string>(rows.map(({ id, name }) => [id, name]));
  return (id: number | null) => names.get(id) ?? '';
}
