import { sql, type Expression, type SqlBool } from 'kysely';
import type { ValueOf } from '@shared/core/api/choices';
import { hour } from '@shared/core/time';
import { records, type auditStatuses } from '@shared/crib/records';
import type { PlaceKind, ReturnReason } from '@shared/stock/tool-flow';
import { productNameColumns } from '@server/catalogue/products';
import { supplierNameSql } from '@server/catalogue/suppliers';
import type { Reading } from '@server/core/context';
import { foundIn } from '@server/core/db/text-search';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { Refusal } from '@server/core/refusal';
import { chargedTo } from '@server/stock/ledger/charged-to';
import { stillGoodId, withLifeLeft } from '@server/stock/ledger/life-left';
import { bookingPerson } from '@server/stock/ledger/movements';
import { toolInScope, toolsWithPlace } from '@server/stock/ledger/piles';
import { placeNamer } from '@server/stock/ledger/position';
import { usageUntil } from '../loans/loans';

type AuditStatus = ValueOf<typeof auditStatuses>;

const hasAuditStatus: Record<AuditStatus, Expression<SqlBool>> = {
  rejected: sql`tool."auditPassed" = 0`,
  withoutApproval: sql`tool."auditPassed" = 1 and (tool."auditorId" is null) = true`,
  approved: sql`tool."auditPassed" = 1 and (tool."auditorId" is null) = false`,
  unapproved: sql`tool."auditPassed" is null and tool.status = 'unconfirmed'`,
};
const auditCases = Object.entries(hasAuditStatus).map(([status, test]) => sql`when ${test} then ${sql.lit(status)}`);
const auditStatus = sql<AuditStatus | null>`case ${sql.join(auditCases, sql` `)} end`;

const auditResult = sql<ReturnReason | null>`case when tool."auditPassed" = 1 then tool."returnReason" end`;

const everyTool = listing(
  records.list,
  {
    query({ db, scope }, filters, { keys }) {
      // Rows that are asked for by key have been filtered already.
      const { code, batch, auditStatus: audit } = keys ? {} : filters;
      return toolsWithPlace(db)
        .leftJoin('user as holder', 'holder.id', 'tool.holderId')
        .leftJoin('supplier', 'supplier.id', 'tool.supplierId')
        .selectAll('tool')
        .select(supplierNameSql.as('supplierName'))
        .select([...productNameColumns, 'product.materialCode', stillGoodId.as('stillGoodId')])
        .select(['holder.nickName as holderName', auditStatus.as('auditStatus'), auditResult.as('auditResult')])
        .where(toolInScope(scope))
        .where(foundIn('tool', 'code', code))
        .where(foundIn('tool', 'batch', batch))
        .$if(!!audit, (query) => query.where(hasAuditStatus[audit ?? 'approved']));
    },
    narrow: true,
    order: ['id desc'],
  },
  async (rows, reading) => {
    const nameOf = await placeNamer(
      reading,
      rows.flatMap((row): [PlaceKind, number | null][] => [
        [row.place, row.placeId],
        ['slot', row.takeSlotId],
        ['slot', row.returnSlotId],
        ['person', row.returnerId],
        ['person', row.auditorId],
      ]),
    );
    const nameIfAny = (kind: PlaceKind, id: number | null) => (id === null ? '' : nameOf(kind, id));
    return (await withLifeLeft(reading, rows)).map((row) =>
      Object.assign(row, {
        placeName: nameOf(row.place, row.placeId),
        takeSlotName: nameIfAny('slot', row.takeSlotId),
        returnSlotName: nameIfAny('slot', row.returnSlotId),
        returnerName: nameIfAny('person', row.returnerId),
        auditorName: nameIfAny('person', row.auditorId),
        usageHours: Math.round((usageUntil(reading.now, row) / hour) * 10) / 10,
        runHours: Math.round((row.runTime / hour) * 100) / 100,
      }),
    );
  },
);

async function historyOf(reading: Reading, toolId: number) {
  const steps = await reading.db
    .selectFrom('movementTool as line')
    .innerJoin('movement', 'movement.id', 'line.movementId')
    .leftJoin('machine', (join) => join.on('machine.id', '=', chargedTo('machineId')))
    .selectAll('movement')
    .select(['line.charge as share', 'machine.id as chargedMachineId', 'machine.name as machineName'])
    .where('line.toolId', '=', toolId)
    .orderBy('line.movementId', 'desc')
    .execute();
  const nameOf = await placeNamer(
    reading,
    steps.flatMap((step) => [[step.fromPlace, step.fromPlaceId] as const, [step.toPlace, step.toPlaceId] as const]),
  );
  const voided = new Set(steps.map((step) => step.reversesId));
  return steps.map((step) =>
    Object.assign(step, {
      ...bookingPerson(step),
      machineId: step.chargedMachineId,
      charge: step.share,
      fromName: nameOf(step.fromPlace, step.fromPlaceId),
      toName: nameOf(step.toPlace, step.toPlaceId),
      voided: Number(voided.has(step.id)),
    }),
  );
}

export const recordEndpoints = [
  ...everyTool.endpoints(records.export),
  read(records.get, async (reading, { code }) => {
    const tool = await reading.db.selectFrom('tool').select('id').where('code', '=', code).executeTakeFirst();
    if (!tool) throw new Refusal('tool.error.unknownCode', { code }, { code: 404 });
    return { ...(await everyTool.one(reading, tool.id)), history: await historyOf(reading, tool.id) };
  }),
];
