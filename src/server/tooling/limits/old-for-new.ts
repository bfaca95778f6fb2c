// A returnable tool only against an old one: nobody holds more of a product than their jobs mount at once, or else one.
import { sql } from 'kysely';
import type { Message } from '@shared/core/i18n/messages';
import type { Reading } from '@server/core/context';
import { orderIsOpen } from '@server/production/order-access';
import { prebuilt } from '@server/stock/ledger/prebuilt';
import type { Judged } from './coverage';

/** A parked tool has not come back. One that is declared lost is frozen. */
const heldBy = (
  personId: number,
  productId: number,
) => sql`tool."holderId" = ${personId} and tool."productId" = ${productId}
  and tool.status in ('inUse', 'personalStorage', 'publicStorage') and tool.frozen = 0`;

const countHeld = prebuilt((db, personId: number, productId: number) => ({
  compile: () =>
    sql<{ held: number }>`select count(*) as held from tool where ${heldBy(personId, productId)}`.compile(db),
}));

/** Their jobs are their plans that have begun, each on its machine, and the other operations that they hold this tool for. */
export async function mountedBy({ db, now }: Reading, personId: number, productId: number, stepId: number | null) {
  const { rows } = await sql<{ mounted: number | null }>`
    with planned as (
      select plan."stepId" from "productionPlan" as plan
      where plan."operatorId" = ${personId} and plan."startAt" <= ${now} and plan.good < plan.quantity),
    job as (
      select "stepId" from planned
      union all select id from "orderStep" where id not in (select "stepId" from planned) and id in (
        select take."stepId" from tool join movement as take on take.id = tool."takeMovementId"
        where ${heldBy(personId, productId)} union select cast(${stepId} as integer)))
    select sum(line.mounted) as mounted from job join "orderStep" as step on step.id = job."stepId"
      join "productionOrder" on "productionOrder".id = step."orderId"
      join "toolLine" as line on line."operationId" = step."operationId"
    where ${orderIsOpen()} and (line."productId" = ${productId}
      or line."productId" in (select "productId" from "productSubstitute" where "substituteId" = ${productId}))`.execute(
    db,
  );
  return Math.max(rows[0]?.mounted ?? 0, 1);
}

export async function beyondOldForNew(reading: Reading, { person, product, stepId, replaces }: Judged) {
  if (replaces) return undefined;
  const held = (await countHeld(reading.db, person.id, product.id))[0]?.held ?? 0;
  const allowed = held > 1 ? await mountedBy(reading, person.id, product.id, stepId) : 1;
  return held > allowed ? ({ key: 'limit.figures.oldForNew', params: { held, allowed } } satisfies Message) : undefined;
}
