import { sql } from 'kysely';
import { cabinets } from '@shared/stock/cabinets';
import { ongoing } from '@server/alarms/episodes';
import { contentOf } from '@server/alarms/wording';
import { batches } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { listing } from '@server/core/lists/listing';
import { serveOptions } from '@server/core/lists/options';
import { slotInScope } from '../slots/slot-access';

export async function banksOf(db: Db, cabinetIds: readonly number[]) {
  const banks: Row<'bank'>[] = [];
  for (const ids of batches(cabinetIds))
    banks.push(...(await db.selectFrom('bank').selectAll().where('cabinetId', 'in', ids).orderBy('number').execute()));
  return banks;
}

/** The faults that a cabinet has reported and not yet cleared. An auxiliary one's are reported by its main one. */
const lastingFaults = (db: Db) => ongoing(db).where('alarm.kind', '=', 'cabinetFault');

/** An auxiliary cabinet has no link of its own, so it is online when its main one is. */
export const describedCabinets = (db: Db) =>
  db
    .selectFrom('cabinet')
    .innerJoin('org', 'org.id', 'cabinet.orgId')
    .leftJoin('cabinet as main', 'main.id', 'cabinet.mainCabinetId')
    .select(['cabinet.id', 'cabinet.name', 'cabinet.serialNumber', 'cabinet.type', 'cabinet.mainCabinetId'])
    .select(['cabinet.usage', 'cabinet.orgId', 'cabinet.takeX', 'cabinet.takeY', 'cabinet.returnX', 'cabinet.returnY'])
    .select(['cabinet.takeCapacity', 'cabinet.returnCapacity', 'cabinet.takeLimit', 'cabinet.advertImage'])
    .select(['cabinet.sort', 'cabinet.allowsPlain', 'cabinet.enabled', 'cabinet.version', 'org.name as orgName'])
    .select(['main.name as mainCabinetName', sql<number>`coalesce(main.online, cabinet.online)`.as('online')])
    .select(sql<number>`case when cabinet."allowsPlain" = 0 then cabinet."plainRefused" else 0 end`.as('plainRefused'))
    .select(sql<number | null>`coalesce(main."lastContactAt", cabinet."lastContactAt")`.as('lastContactAt'))
    .select(
      sql<number>`case when cabinet.id in ${lastingFaults(db).select('cabinetId')} then 1 else 0 end`.as('faulty'),
    );

export const cabinetRows = listing(
  cabinets.list,
  {
    query: ({ db, scope }) => describedCabinets(db).where((eb) => scope.filter(eb.ref('cabinet.orgId'))),
    order: ['sort', 'id'],
  },
  async (rows, reading) => {
    const { db, t } = reading;
    const faults = Map.groupBy(
      await lastingFaults(db).selectAll().orderBy('id').execute(),
      ({ cabinetId }) => cabinetId,
    );
    const ids = rows.map(({ id }) => id);
    const byCabinet = Map.groupBy(await banksOf(db, ids), ({ cabinetId }) => cabinetId);
    return rows.map((row) => {
      const banks = byCabinet.get(row.id) ?? [];
      return Object.assign(row, {
        faults: (faults.get(row.id) ?? []).map((alarm) => contentOf(reading, alarm)).join(' '),
        banks,
        bankCount: banks.length,
        bankNames: banks.map(({ name }) => name).join(t('common.separator')),
        takeSlotCount: banks.reduce((total, { x, y }) => total + x * y, row.takeX * row.takeY),
      });
    });
  },
);

const candidates = (db: Db) =>
  db
    .selectFrom('cabinet')
    .select(['id as value', 'name as label', 'serialNumber as hint', 'initials as terms', 'enabled']);

export const cabinetOptionEndpoints = [
  // A cabinet is offered to anyone who may see one of its slots.
  serveOptions(cabinets.options, ({ db, scope }) =>
    candidates(db).where((eb) =>
      eb.exists(
        eb
          .selectFrom('slot')
          .select('slot.id')
          .whereRef('slot.cabinetId', '=', 'cabinet.id')
          .where('slot.retired', '=', 0)
          .where(slotInScope(scope)),
      ),
    ),
  ),
  serveOptions(cabinets.mainOptions, ({ db, scope }) =>
    candidates(db)
      .where('type', '=', 'main')
      .where((eb) => scope.filter(eb.ref('orgId'))),
  ),
];
