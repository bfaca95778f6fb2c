// The tools that people still hold for an order, and which of them should come back. docs/tool-lists.md gives the rules.
import { sql, type SqlBool } from 'kysely';
import { productionOrderStatus } from '@shared/production/flow';
import type { Reading } from '@server/core/context';
import { machineOfTool } from '@server/crib/counter/holdings';
import { orderIsOpen } from '@server/production/order-access';
import { unfinished } from '@server/production/plan-done';
import { chargedTo } from '@server/stock/ledger/charged-to';
import { markedCode } from '@server/stock/ledger/piles';
import { toolLinesOf } from '../lists/tool-lines';

const forListedWork = sql<SqlBool>`exists (
  select 1 from "orderStep" as step join "toolLine" on "toolLine"."operationId" = step."operationId"
  where step."orderId" = "productionOrder".id and step.id = coalesce(${chargedTo('stepId')}, step.id))`;

const wasPlanned = sql<SqlBool>`exists (select 1 from "productionPlan" as plan
  where plan."orderId" = "productionOrder".id and plan."stepId" = coalesce(${chargedTo('stepId')}, plan."stepId"))`;

const hasWorked = sql<SqlBool>`exists (select 1 from "productionPlan" as plan
  where plan."orderId" = "productionOrder".id and plan."stepId" = coalesce(${chargedTo('stepId')}, plan."stepId")
    and plan."machineId" = ${chargedTo('machineId')})`;

const asFlag = (test: typeof wasPlanned) => sql<number>`case when ${test} then 1 else 0 end`;

/** Piece by piece, the latest take first. */
const held = ({ db }: Reading, holderId?: number) =>
  db
    .selectFrom('tool')
    .innerJoin('product', 'product.id', 'tool.productId')
    .innerJoin('movement', 'movement.id', 'tool.takeMovementId')
    .innerJoin('productionOrder', (join) => join.on('productionOrder.id', '=', chargedTo('orderId')))
    .select(['tool.id', 'tool.productId', 'tool.holderId', 'tool.condition', 'tool.lent', markedCode.as('code')])
    .select(['productionOrder.id as orderId', chargedTo('stepId').as('stepId'), chargedTo('machineId').as('drawnOn')])
    .select([sql<number | null>`${machineOfTool}`.as('machineId'), asFlag(orderIsOpen()).as('isOpen')])
    .select([asFlag(wasPlanned).as('isPlanned'), asFlag(hasWorked).as('isPlannedThere')])
    .where('tool.status', '=', 'inUse')
    .where('tool.frozen', '=', 0)
    .where(forListedWork)
    .$if(!!holderId, (query) => query.where('tool.holderId', '=', holderId ?? 0))
    .orderBy('movement.id', 'desc')
    .orderBy('tool.id')
    .execute();

/** The earliest first. */
const unfinishedPlans = ({ db, now }: Reading) =>
  db
    .selectFrom('productionOrder')
    .innerJoin('productionPlan as plan', 'plan.orderId', 'productionOrder.id')
    .innerJoin('orderStep as step', 'step.id', 'plan.stepId')
    .select(['plan.id', 'plan.orderId', 'plan.stepId', 'plan.machineId', 'step.operationId'])
    .select(['productionOrder.status', 'productionOrder.code as orderCode'])
    .where(unfinished(now))
    .orderBy('plan.startAt')
    .orderBy('plan.id')
    .execute();

interface Wanted {
  /** Nothing more is read if this person holds no such tool. The others' are still answered. */
  onlyIfHeldBy?: number;
  /** An order whose jobs all count as ended. */
  finishing?: number;
}

/** Of the whole factory. `keepFor` is the machine's next plan, on as many of an ended job's tools as that mounts. */
export async function toolsOut(reading: Reading, { onlyIfHeldBy, finishing }: Wanted = {}) {
  if (!(await reading.db.selectFrom('toolLine').select('id').limit(1).executeTakeFirst())) return [];
  if (onlyIfHeldBy && (await held(reading, onlyIfHeldBy)).length === 0) return [];
  const tools = await held(reading);
  const plans = (tools.length > 0 ? await unfinishedPlans(reading) : []).filter(({ orderId }) => orderId !== finishing);
  const plansOf = Map.groupBy(plans, ({ orderId }) => orderId);

  /** Tools that were drawn for a machine which has no plan of the job have moved on with its plan. */
  function hasEnded({ orderId, stepId, drawnOn, isOpen, isPlanned, isPlannedThere }: (typeof tools)[number]) {
    if (!isOpen || orderId === finishing) return true;
    const goesOn = (plansOf.get(orderId) ?? []).some(
      (plan) => (stepId ?? plan.stepId) === plan.stepId && (!isPlannedThere || plan.machineId === drawnOn),
    );
    return !!isPlanned && !goesOn;
  }
  const out = tools.map((tool) =>
    Object.assign(tool, { hasEnded: hasEnded(tool), keepFor: undefined as (typeof plans)[number] | undefined }),
  );

  const going = plans.filter(({ status }) => status !== productionOrderStatus.paused);
  const queues = Map.groupBy(going, ({ machineId }): number | null => machineId);
  const onMachines = [...Map.groupBy(out, ({ machineId }) => queues.get(machineId)?.[0])];
  const lines = await toolLinesOf(
    reading.db,
    onMachines.flatMap(([next]) => next?.operationId ?? []),
  );
  for (const [next, there] of onMachines)
    for (const [productId, alike] of Map.groupBy(there, (tool) => tool.productId)) {
      const listed = lines.filter((line) => line.operationId === next?.operationId && line.productId === productId);
      const mounted = listed.reduce((sum, line) => sum + line.mounted, 0);
      // A job that has drawn a gauge of its own needs no second one. A cutting tool can always be used up.
      const own = alike.filter((tool) => tool.lent && !tool.hasEnded && tool.stepId === next?.stepId).length;
      for (const tool of alike.filter((one) => one.hasEnded).slice(0, Math.max(mounted - own, 0))) tool.keepFor = next;
    }
  return out;
}

export type HeldTool = Awaited<ReturnType<typeof toolsOut>>[number];
