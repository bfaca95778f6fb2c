import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import type { Received } from '../core/api/route';
import { byId, date, flag, instant, nothing, rowId, whole } from '../core/api/values';
import { machineOptions } from '../plant/machines';
import { lookups } from '../system/lookups';
import { orderStatusNumber } from './flow';
import { productionLookups } from './lookups';
import { forecastTopics, missingTools } from './schedule';

const { route, list, exportOf } = contractsOf('productionPlan');

/**
 * `planned` has begun, by the clock, by its output or by its set-up. It is `running` only while its machine is reported to run it.
 * `done` has made its quantity, or is past its end and short only by scrap. `late` is past its end and not done.
 * `reopened` was done, and has pieces to make again that were scrapped further on. `closed` was not done when its order was finished or cancelled.
 */
export const planStates = choices('productionPlan.state', {
  upcoming: 'default',
  planned: 'blue',
  running: 'cyan',
  late: 'red',
  reopened: 'purple',
  paused: 'orange',
  done: 'green',
  closed: 'default',
});

const plan = z.object({
  id: rowId,
  version: z.int(),
  orderId: rowId,
  orderCode: z.string(),
  orderStatus: orderStatusNumber,
  partName: z.string(),
  dueDate: date,
  stepId: rowId,
  sequence: z.int(),
  operation: z.string(),
  /** Its operation needs a first-piece check on each machine. */
  firstPiece: flag,
  machineId: rowId,
  machineName: z.string(),
  /** Null for a plan that is open to the people of its machine's workshop. */
  operatorId: rowId.nullable(),
  operatorName: z.string().nullable(),
  startAt: instant,
  endAt: instant,
  quantity: z.int(),
  good: z.int(),
  scrap: z.int(),
  /** Its progress against `quantity`: `good`, less the pieces that it has to make again or has made twice. */
  made: z.int(),
  /** To be made beyond `quantity`, for pieces that were scrapped further on. */
  toRemake: z.int(),
  state: planStates.schema,
  /** Its machine has other unfinished work at the same time. */
  overlapping: flag,
  /** The schedule leaves it where it is. */
  pinned: flag,
});
export type ProductionPlanRow = z.input<typeof plan>;

/** On the timeline, each machine has its own part of a plan. `plannedOn` names the plan's machine if that is another. */
const bar = plan.extend({ plannedOn: z.string().nullable() });

const expected = plan.extend({
  /** By the forecast. Null once it is finished, while its order is paused, and if it cannot be predicted. */
  expectedEnd: instant.nullable(),
  /** A sentence in the caller's language, or empty if it waits for nothing. */
  waitsFor: z.string(),
  missingTools,
});

const details = expected.extend({
  /** What was made on other machines than its present one. */
  elsewhere: z.array(z.object({ machineId: rowId, machineName: z.string(), good: z.int() })),
});

const reading = { permission: 'production:plan:list', scope: 'organization', watches: ['production'] } as const;

const plans = list({
  ...reading,
  name: 'productionPlan',
  path: '/produce/prdPlan/list',
  watches: forecastTopics,
  row: expected.extend({ unfinished: flag }),
  filters: {
    /** Neither done nor closed. */
    unfinished: flag,
    /** Together: the unfinished plans of open orders that take up some of this time. */
    busyFrom: instant,
    busyUntil: instant,
    /** The unfinished plans of orders that are underway. */
    toReport: flag,
  },
  columns: (col) => [
    col.text('orderCode', { search: true, width: 114, pick: { field: 'orderId', from: productionLookups.orders } }),
    col.text('partName', { width: 94 }),
    col.text('operation', { width: 90, unsorted: true }),
    col.text('machineName', { search: true, width: 110, pick: { field: 'machineId', from: machineOptions } }),
    col.choice('state', planStates, { search: true, width: 120, below: 'waitsFor' }),
    col.text('operatorName', {
      search: true,
      width: 80,
      unsorted: true,
      pick: { field: 'operatorId', from: lookups.users },
    }),
    col.time('startAt', { search: true, width: 102 }),
    col.time('endAt', { width: 102 }),
    col.time('expectedEnd', { width: 102, computed: true, hidden: true }),
    col.number('quantity', { width: 100 }),
    col.number('made', { hidden: true }),
    col.number('toRemake', { hidden: true }),
    col.number('good', { hidden: true }),
    col.number('scrap', { hidden: true }),
    col.flag('unfinished', { search: true, hidden: true, computed: true }),
    col.flag('overlapping', { search: true, hidden: true }),
    col.flag('pinned', { search: true, hidden: true }),
    col.text('waitsFor', { width: 280, computed: true, hidden: true }),
    col.date('dueDate', { hidden: true }),
  ],
});

const step = z.object({
  id: rowId,
  name: z.string(),
  seconds: z.int(),
  planned: z.int(),
  /** What its plans do not cover: of the order, and of the pieces that have to be made again. 0 at a supplier. */
  unplanned: z.int(),
  outsourced: flag,
  /** The enabled machines in the caller's data scope that can do it. Null if any can. */
  machines: z.array(z.object({ id: rowId, name: z.string() })).nullable(),
  /** Of its plans that were reopened. One that is still going makes up for scrap as it goes. */
  toRemake: z.int(),
  plannedUntil: instant.nullable(),
  /** How many more good pieces the order and its allowance take. */
  room: z.int(),
  /** Passed on by the operation before. Null for the first. */
  waiting: z.int().nullable(),
  /** Made by the operation before, and awaiting inspection or in rework. */
  held: z.int(),
  /** The latest that was reported here, else on an operation before. */
  materialBatch: z.string(),
  /** Where and by whom this operation of the part was last planned. */
  usual: z.object({ machineId: rowId, operatorId: rowId.nullable() }).nullable(),
});

const sheet = route({
  method: 'GET',
  path: '/produce/prdPlan/sheet/:id',
  permission: ['production:plan:add', 'production:output:report'],
  openTo: ['worker'],
  scope: 'organization',
  input: byId,
  output: z.object({
    id: rowId,
    code: z.string(),
    partName: z.string(),
    quantity: z.int(),
    dueDate: date,
    now: instant,
    steps: z.array(step),
    plans: z.array(
      plan.extend({
        /** The times that the next report most likely has. */
        unreportedFrom: instant,
        unreportedUntil: instant,
        /** The machines that it has left, oldest first. */
        moves: z.array(z.object({ machineId: rowId, machineName: z.string(), until: instant })),
      }),
    ),
  }),
});
export type OrderSheet = Received<typeof sheet>;

/** A machine's load is that of this many days from now. */
export const loadDays = 7;

const jobOfTake = plan
  .pick({
    machineId: true,
    machineName: true,
    orderId: true,
    orderCode: true,
    stepId: true,
    operation: true,
    partName: true,
  })
  .extend({ machineEnabled: flag });
export type JobOfTake = z.input<typeof jobOfTake>;

export const productionPlans = {
  list: plans,
  export: exportOf(plans, 'production:plan:export'),
  get: route({
    ...reading,
    watches: forecastTopics,
    method: 'GET',
    path: '/produce/prdPlan/:id',
    input: byId,
    output: details,
  }),
  /** Every machine, with its plans in some days. Late work takes up its machine until now. */
  timeline: route({
    ...reading,
    watches: ['production', 'machine'],
    method: 'GET',
    path: '/produce/prdPlan/timeline',
    input: z.object({ firstDay: date, days: whole(1, 31) }),
    output: z.object({
      now: instant,
      machines: z.array(z.object({ id: rowId, name: z.string(), code: z.string(), plans: z.array(bar) })),
    }),
  }),
  /** By its plans. `work` is null for a caller whose data scope lacks the machine, and who sees only some of them. */
  ofMachine: route({
    ...reading,
    watches: ['production', 'machine', 'shift'],
    method: 'GET',
    path: '/produce/prdPlan/machine/:id',
    internal: true,
    input: byId,
    output: z.object({
      work: z
        .object({
          isDown: flag,
          /** Outside its working time, and nobody has reported otherwise. */
          isOff: flag,
          /** Someone has started `current` on it. Otherwise that is only planned. */
          isStarted: flag,
          /** Null while it is down or off. */
          current: plan.nullable(),
          next: plan.nullable(),
          /** Both in working time less downtime, within `loadDays`. Plans that overlap each count. */
          plannedHours: z.number(),
          workingHours: z.number(),
          /** Unfinished plans whose time is up, and which therefore add no hours. */
          overdue: z.int(),
        })
        .nullable(),
    }),
  }),
  /** The caller's own plans that await output, the earliest first, and then the nearest open ones of their workshop's machines. */
  mine: route({
    method: 'GET',
    path: '/produce/prdPlan/mine',
    openTo: ['worker'],
    permission: 'production:output:report',
    scope: 'factory',
    watches: ['production'],
    input: nothing,
    output: z.array(plan),
  }),
  /** What planning an order, or reporting on it, starts from. */
  sheet,
  /** The plan from which a take with these fields gets the machine and the order that it leaves out. */
  running: route({
    method: 'GET',
    path: '/produce/prdPlan/running',
    openTo: ['worker'],
    permission: ['cutter:tool:take', 'cutter:tool:takeAgain'],
    scope: 'factory',
    watches: ['production', 'machine', 'part', 'product'],
    /** With the product, or the slot that it is taken from, the tool lists have their say. */
    input: z
      .object({ userId: rowId, occurredAt: instant, machineId: rowId, orderId: rowId, productId: rowId, slotId: rowId })
      .partial(),
    output: z.object({
      plan: jobOfTake.nullable(),
      /** Where a tool list has a say: the jobs that it could be for, the likeliest first. */
      jobs: z.array(jobOfTake).optional(),
      /** Several of them list the product. */
      unclear: flag.optional(),
    }),
  }),
};
