// What a person has made, and putting right a report that they have just mistyped.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { day, hour } from '@shared/core/time';
import { productionDay, productionDayAt } from '@shared/plant/production-day';
import type { ownOutput } from '@shared/terminal/own-output';
import type { Reading, Work } from '@server/core/context';
import { findRow, requireVersion } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { found, Refusal } from '@server/core/refusal';
import { calendarOf } from '@server/plant/calendar';
import { requireOpenMonth } from '@server/plant/months';
import { workedTotals } from '@server/production/figures';
import { correctReport } from '@server/production/output/correcting';
import { lockReport, voidReport } from '@server/production/output/reporting';
import { offeredScrapReasons, scrapReasonName } from '@server/production/output/scrap-reasons';
import { personOf } from '@server/production/plans/open-plans';

type Entered = Pick<Row<'outputReport'>, 'operatorId' | 'actorId' | 'bookedAt' | 'correctReason' | 'selfCorrected'>;

/** For so long after entering a report, its operator can put it right without `production:output:correct`. */
const timeToCorrect = 12 * hour;

/** What a supervisor has entered or corrected is not the operator's to change. */
export function canCorrect({ actor, now }: Reading, report: Entered) {
  const isOwn = report.operatorId === personOf(actor) && report.actorId === report.operatorId;
  return isOwn && now - report.bookedAt < timeToCorrect && (!report.correctReason || !!report.selfCorrected);
}

/** For so long after their last work, a person's shift is still that one, although the next has begun. */
const afterShift = 2 * hour;

export async function ownOutputOf(reading: Reading) {
  const { db, now, actor } = reading;
  const calendar = await calendarOf(reading);
  const since = (from: number) =>
    db
      .selectFrom('outputReport as report')
      .leftJoin('lot', 'lot.reportId', 'report.id')
      .innerJoin('productionOrder', 'productionOrder.id', 'report.orderId')
      .innerJoin('part', 'part.id', 'productionOrder.partId')
      .innerJoin('orderStep as step', 'step.id', 'report.stepId')
      .where('report.operatorId', '=', personOf(actor))
      .where('report.startAt', '>=', from)
      .where('report.voidedAt', 'is', null);

  const reports = await since(now - 7 * day)
    .selectAll('report')
    .select(['productionOrder.code as orderCode', 'part.name as partName', 'step.name as operation'])
    .select(scrapReasonName(reading).as('scrapReasonName'))
    .orderBy('report.id', 'desc')
    .limit(20)
    .execute();
  const present = productionDayAt(calendar, now);
  const shift = reports.find(({ endAt }) => endAt > now - afterShift) ?? {
    day: present.day,
    shiftName: present.shift?.name ?? '',
  };
  const month = shift.day.slice(0, 'yyyy-MM'.length);
  // A report belongs to the day of its middle, and covers a day at most.
  const ofMonth = since(productionDay(calendar, `${month}-01`).from - day).where(
    sql`substr(report.day, 1, 7)`,
    '=',
    month,
  );
  const totals = ofMonth.select(workedTotals);
  const ofShift = totals.where('report.day', '=', shift.day).where('report.shiftName', '=', shift.shiftName);
  return {
    shift: { day: shift.day, name: shift.shiftName, ...(await ofShift.executeTakeFirstOrThrow()) },
    month: { name: month, ...(await totals.executeTakeFirstOrThrow()) },
    work: await totals
      .select(['part.name as partName', 'step.name as operation'])
      .groupBy(['part.id', 'part.name', 'step.name'])
      .orderBy(sql`max(report.id)`, 'desc')
      .execute(),
    reports: reports.map((report) => Object.assign(report, { canCorrect: Number(canCorrect(reading, report)) })),
    scrapReasons: await offeredScrapReasons(reading),
  };
}

export async function correctOwnReport(work: Work, form: Parsed<typeof ownOutput.correct>) {
  const { id } = form;
  if (found(await findRow(work.tx, 'outputReport', id)).operatorId !== personOf(work.actor))
    throw new Refusal('common.error.outOfScope', {}, { code: 403 });
  const { report } = await lockReport(work, id);
  if (!canCorrect(work, report)) throw new Refusal('ownOutput.error.askSupervisor');
  requireVersion(report, form.version);
  await requireOpenMonth(work, productionDay(await calendarOf(work), report.day).from, 'id');
  const reason = work.t('ownOutput.mistyped');
  if (form.good + form.scrap === 0) return voidReport(work, { id, reason });
  return correctReport(work, {
    ...form,
    operatorId: undefined,
    machineId: undefined,
    materialBatch: undefined,
    reason,
  });
}
