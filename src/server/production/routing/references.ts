// A machine, a group or a supplier that an operation names is not deleted, and the refusal says where it is named.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { Db } from '@server/core/db/schema';
import type { Module } from '@server/core/module';
import { orderIsOpen } from '../order-access';

type Naming = (id: number) => RawBuilder<SqlBool>;

const inPart = (names: Naming) => ({
  refusal: 'routing.error.inPart' as const,
  sort: 10,
  find: (db: Db, id: number) =>
    db
      .selectFrom('operation as it')
      .innerJoin('part', 'part.id', 'it.partId')
      .select(['it.name as operation', 'part.name as part'])
      .select(sql<string>`trim("drawingNumber" || ' ' || revision)`.as('drawing'))
      .where(names(id))
      .orderBy('it.id')
      .limit(1)
      .executeTakeFirst(),
});

/** A closed order lets go of them, since its plans and reports tell where it was made. */
const inOpenOrder = (names: Naming) => ({
  refusal: 'routing.error.inOrder' as const,
  sort: 11,
  find: (db: Db, id: number) =>
    db
      .selectFrom('productionOrder')
      .innerJoin('orderStep as it', 'it.orderId', 'productionOrder.id')
      .select(['it.name as operation', 'productionOrder.code'])
      .where(orderIsOpen())
      .where(names(id))
      .orderBy('it.id')
      .limit(1)
      .executeTakeFirst(),
});

const group: Naming = (id) => sql`it."machineGroupId" = ${id}`;
const supplier: Naming = (id) => sql`it."supplierId" = ${id}`;

export const routingReferences: NonNullable<Module['references']> = [
  {
    table: 'operationMachine',
    column: 'machineId',
    to: 'machine',
    ...inPart((id) => sql`it.id in (select "operationId" from "operationMachine" where "machineId" = ${id})`),
  },
  {
    table: 'stepMachine',
    column: 'machineId',
    to: 'machine',
    ...inOpenOrder((id) => sql`it.id in (select "stepId" from "stepMachine" where "machineId" = ${id})`),
  },
  { table: 'operation', column: 'machineGroupId', to: 'machineGroup', ...inPart(group) },
  { table: 'orderStep', column: 'machineGroupId', to: 'machineGroup', ...inOpenOrder(group) },
  { table: 'operation', column: 'supplierId', to: 'supplier', ...inPart(supplier) },
  { table: 'orderStep', column: 'supplierId', to: 'supplier', ...inOpenOrder(supplier) },
  // Without its supplier, a closed order's operation would read as work done in house.
  { table: 'orderStep', column: 'supplierId', to: 'supplier', sort: 12 },
];
