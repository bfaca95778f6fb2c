import type { Migration } from '../ddl';

export const migrate: Migration = async ({ run }) => {
  // A factory that has issued a tool or planned an order is past its first steps.
  await run(`insert into meta (key, value) select 'firstStepsDismissed', '1'
    where exists (select 1 from movement where action = 'take') or exists (select 1 from "productionPlan")`);
};
