import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, run, table, addColumns, index }) => {
  // A report has always held its machine, its shift and its day.
  await addColumns('outputReport', { orgId: c.maybeRef('org'), version: c.editable.version, correctReason: c.text });
  await run(`update "outputReport" set "orgId" = (select "orgId" from machine where id = "outputReport"."machineId")`);
  await index('outputReport', 'orderId, orgId, voidedAt');

  await table('planMove', {
    id: c.id,
    planId: c.partOf('productionPlan'),
    machineId: c.partOf('machine'),
    until: c.time,
  });
  await index('planMove', 'planId');
  // Earlier moves were not stored. Each came after the last work that was reported on the machine that the plan left.
  await run(`insert into "planMove" ("planId", "machineId", until)
    select report."planId", report."machineId", max(report."endAt")
    from "outputReport" as report join "productionPlan" as plan on plan.id = report."planId"
    where report."machineId" <> plan."machineId" and report."voidedAt" is null
    group by 1, 2 order by 1, 3, 2`);

  await table('pastCalendar', { id: c.id, untilDay: `${c.key} unique`, until: c.time, timeZone: c.key, shifts: c.key });
};
