// What should come back when a job ends: for the crib, an order, an operator and the counter.
import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { travellers } from '@shared/crib/travellers';
import { kits } from '@shared/tooling/kits';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { selectGiven } from '@server/core/db/given-rows';
import { read } from '@server/core/endpoint';
import { listing } from '@server/core/lists/listing';
import { found } from '@server/core/refusal';
import { heldBy } from '@server/crib/counter/holdings';
import { orderInScope } from '@server/production/order-access';
import { followedOrders } from '@server/production/queues';
import { markedCode } from '@server/stock/ledger/piles';
import { personActedFor } from '@server/system/users/person';
import { toolsOut, type HeldTool } from './tools-out';

const types = {
  id: 'integer',
  quantity: 'integer',
  orderId: 'integer',
  stepId: 'integer',
  machineId: 'integer',
  keepForId: 'integer',
} as const;

function inRows(tools: readonly HeldTool[]) {
  const identity = ({ orderId, stepId, machineId, holderId, productId, code, keepFor }: HeldTool) =>
    [orderId, stepId, machineId, holderId, productId, code, keepFor?.id].join();
  return [...Map.groupBy(tools, identity).values()].map((alike) => {
    const { id, orderId, stepId, machineId, keepFor } = found(alike.at(-1));
    const keepForId = keepFor?.orderId ?? 0;
    return { id, quantity: alike.length, orderId, stepId: stepId ?? 0, machineId, keepForId };
  });
}

const endedAt = sql<number | null>`coalesce((select max(report."endAt") from "outputReport" as report
  where report."orderId" = due."orderId" and due."stepId" in (0, report."stepId") and report."voidedAt" is null),
  "productionOrder"."closedAt")`;

const described = ({ db }: Reading, tools: readonly HeldTool[]) =>
  db
    .selectFrom(selectGiven(db, inRows(tools), types).as('due'))
    .innerJoin('tool', 'tool.id', 'due.id')
    .innerJoin('product', 'product.id', 'tool.productId')
    .innerJoin('user as holder', 'holder.id', 'tool.holderId')
    .innerJoin('productionOrder', 'productionOrder.id', 'due.orderId')
    .innerJoin('part', 'part.id', 'productionOrder.partId')
    .leftJoin('orderStep as step', 'step.id', 'due.stepId')
    .leftJoin('machine', 'machine.id', 'due.machineId')
    .leftJoin('productionOrder as following', 'following.id', 'due.keepForId')
    .select(['tool.id', 'tool.productId', ...productNameColumns, markedCode.as('code'), 'due.quantity'])
    .select(['holder.id as holderId', 'holder.nickName as holderName', endedAt.as('endedAt')])
    .select(['productionOrder.id as orderId', 'productionOrder.code as orderCode', 'part.name as partName'])
    .select(['step.name as operation', 'machine.id as machineId', 'machine.name as machineName'])
    .select('following.code as keepFor');

const rowsOf = (reading: Reading, tools: readonly HeldTool[]) =>
  described(reading, tools).orderBy('due.keepForId').orderBy('tool.id').execute();

const ended = (tools: readonly HeldTool[]) => tools.filter(({ hasEnded }) => hasEnded);

const everyones = listing(kits.dueBack, {
  query: async (reading) =>
    described(reading, ended(await toolsOut(reading))).where((eb) =>
      eb.or([orderInScope(reading.scope), reading.scope.filter(eb.ref('holder.orgId'), eb.ref('holder.id'))]),
    ),
  order: ['endedAt', 'orderId', 'id'],
});

async function ofOrder(reading: Reading, { id, finishing }: Parsed<typeof kits.dueOfOrder>) {
  found(await followedOrders(reading).select('partId').where('productionOrder.id', '=', id).executeTakeFirst());
  const tools = ended(await toolsOut(reading, { finishing: finishing ? id : undefined }));
  return rowsOf(
    reading,
    tools.filter(({ orderId }) => orderId === id),
  );
}

async function ofMine(reading: Reading) {
  const { id } = reading.actor;
  const tools = ended(await toolsOut(reading, { onlyIfHeldBy: id }));
  return rowsOf(
    reading,
    tools.filter(({ holderId }) => holderId === id),
  );
}

/** What an earlier job left on one of the order's machines for it comes back with the order's own tools. */
async function keptForOrder({ db, now }: Reading, orderId: number) {
  const listed = await db
    .selectFrom('productionPlan as plan')
    .innerJoin('orderStep as step', 'step.id', 'plan.stepId')
    .innerJoin('toolLine', 'toolLine.operationId', 'step.operationId')
    .select(['plan.machineId', 'toolLine.productId'])
    .where('plan.orderId', '=', orderId)
    .where((eb) => eb.or([eb('plan.startAt', '<=', now), eb('plan.good', '>', 0)]))
    .execute();
  return ({ hasEnded, keepFor, machineId, productId }: HeldTool) =>
    hasEnded && !keepFor && listed.some((one) => one.machineId === machineId && one.productId === productId);
}

async function atCounter(reading: Reading, { orderId, userId }: Parsed<typeof travellers.dueBack>) {
  const person = await personActedFor(reading, userId);
  const [all, wasKept] = [await toolsOut(reading), await keptForOrder(reading, orderId)];
  const taken = all.filter((tool) => tool.orderId === orderId);
  const due = [
    ...(ended(taken).length > 0 ? ended(taken) : taken),
    ...all.filter((tool) => tool.orderId !== orderId && tool.holderId === person.id && wasKept(tool)),
  ];
  const own = due.filter(({ holderId, keepFor }) => holderId === person.id && !keepFor);

  const lines = (await heldBy(reading, person.id).execute()).flatMap((pile) => {
    const alike = own.filter(
      ({ productId, condition, code }) =>
        !pile.claimed && productId === pile.productId && condition === pile.condition && code === pile.code,
    );
    return [...Map.groupBy(alike, (tool) => tool.orderId)].map(([takenFor, { length }]) => ({
      pile,
      quantity: Math.min(length, pile.quantity),
      tNumbers: '',
      orderId: takenFor,
    }));
  });
  const rest = await described(
    reading,
    due.filter((tool) => !own.includes(tool)),
  )
    .where((eb) =>
      eb.or([eb('holder.id', '=', person.id), reading.scope.filter(eb.ref('holder.orgId'), eb.ref('holder.id'))]),
    )
    .orderBy('tool.id')
    .execute();
  return {
    lines,
    keep: rest.flatMap((row) => (row.keepFor ? { ...row, orderCode: row.keepFor } : [])),
    withOthers: rest.filter(({ keepFor }) => !keepFor),
  };
}

export const dueBackEndpoints = [
  ...everyones.endpoints(kits.exportDueBack),
  read(kits.dueOfOrder, ofOrder),
  read(kits.dueOfMine, ofMine),
  read(travellers.dueBack, atCounter),
];
