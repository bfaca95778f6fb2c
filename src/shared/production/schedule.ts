// Scheduling: a proposal, the preview of a change and its acceptance, and the edits that the timeline makes.
import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, date, flag, instant, optionalId, rowId, rule, text, version } from '../core/api/values';
import { downtimeForm } from '../plant/downtime';
import { priorities } from './flow';
import { orderChange } from './order-actions';
import { partRequestActions } from './part-request-actions';
import { pieces } from './quantities';

const { route } = contractsOf('schedule');

/** Where the length of a piece of work comes from. `lead` is a supplier's lead time. */
export const timeBases = choices('schedule.basis', {
  standard: 'default',
  hand: 'default',
  lead: 'default',
  lastRun: 'gold',
  assumed: 'orange',
});
export type TimeBasis = ValueOf<typeof timeBases>;

/** The length of an operation that has no cycle time, no plan and no earlier run. */
export const assumedHours = 8;
/** For so many working hours, work without a report is taken to be going on. */
export const slipHours = 12;
/** Nothing is scheduled further ahead. */
export const horizonYears = 5;
/** A preview can be accepted for so long. */
export const previewMinutes = 15;

/** The tools that work would have to wait for, by name. Empty if there are none. It changes no time or prediction. */
export const missingTools = z.string();

/** What a route that shows predictions watches. */
export const forecastTopics = ['production', 'part', 'machine', 'shift', 'parameter'] as const;

/**
 * How much of the schedule may move.
 * `gaps`: only the orders concerned, into free time.
 * `push`: the same, but one that is urgent or would be late goes ahead of less pressing work, which is pushed.
 * `all`: everything that is neither started nor pinned.
 */
export const reaches = ['gaps', 'push', 'all'] as const;
export type Reach = (typeof reaches)[number];

const orderIds = z.array(rowId).min(1).max(5000);

/** At most one of the four. With none, every open order is scheduled. */
const scenario = z.object({
  orderIds: orderIds.optional(),
  change: orderChange.optional(),
  /** A rush order, or the question of when it could be delivered. Only accepting it takes a due date. */
  order: partRequestActions.add.input.omit({ accept: true }).extend({ dueDate: date.optional() }).optional(),
  /** Without `downtime`, the machine's work is fitted around what its calendar already says. */
  breakdown: z.object({ machineId: rowId, downtime: downtimeForm.omit({ machineId: true }).optional() }).optional(),
  /** By default `gaps` for `orderIds`, and `push` for the others. */
  reach: z.enum(reaches).optional(),
});
export type Scenario = z.input<typeof scenario>;

const isOneScenario = (sent: z.output<typeof scenario>) =>
  [sent.orderIds, sent.change, sent.order, sent.breakdown].filter(Boolean).length <= 1;
const oneScenario = rule('schedule.error.oneScenario');

/** An order that is not stored yet has no id and no code. */
const ofOrder = { orderId: rowId.nullable(), orderCode: z.string(), partName: z.string() };

const position = z.object({
  /** Null for outsourced work, which has a `supplierName`. */
  machineId: rowId.nullable(),
  machineName: z.string(),
  supplierName: z.string(),
  quantity: z.int(),
  startAt: instant,
  endAt: instant,
});

const work = z.object({
  ...ofOrder,
  /** Null for work that has no plan yet, and for outsourced work, which never has one. */
  planId: rowId.nullable(),
  sequence: z.int(),
  operation: z.string(),
  ...position.shape,
  basis: timeBases.schema,
  /** A sentence in the caller's language, or empty if it waits for nothing. */
  waitsFor: z.string(),
});

const finish = z.object({
  /** Null if it cannot be predicted. */
  at: instant.nullable(),
  /** Days past the due date, or 0. */
  daysLate: z.int(),
});

/** What the schedule had to assume, or could not do. `blocked` orders are left as they are. */
const note = z.object({
  ...ofOrder,
  kind: z.enum(['lastRun', 'assumed', 'anyMachine', 'pinnedEarly', 'blocked']),
  /** The part, whose times or machines would settle it. */
  partId: rowId,
  text: z.string(),
});

const preview = z.object({
  /** Sent back to accept it. */
  token: z.string(),
  reach: z.enum(reaches),
  /** The orders asked about, and every order whose work or predicted finish changes. Those that become late are first. */
  orders: z.array(
    z.object({
      ...ofOrder,
      customer: z.string(),
      quantity: z.int(),
      priority: priorities.schema,
      dueDate: date.nullable(),
      /** The preview was asked for this order. */
      asked: flag,
      /** Null for an order that has no plans now. */
      before: finish.nullable(),
      after: finish,
    }),
  ),
  /** The plans that are added or moved, by order and operation, and the outsourced work of the orders asked about. */
  moves: z.array(work.extend({ from: position.nullable(), missingTools })),
  /** How many of the caller's planned orders are predicted to be late. */
  late: z.object({ before: z.int(), after: z.int() }),
  /** Of those orders the ones that would wait for a tool, and any other that would lose one. */
  shortOfTools: z.array(z.object({ ...ofOrder, missingTools })),
  notes: z.array(note),
});
export type SchedulePreview = z.input<typeof preview>;

/** `undoId` is null where more than plans changed, or nothing did. */
const changed = z.object({ added: z.int(), moved: z.int(), undoId: rowId.nullable() });

/** The plans that an edit changed or added, as they now are. The timeline draws them without reading everything again. */
const placed = z.array(
  z
    .object({ id: rowId, version: z.int(), orderId: rowId, machineId: rowId, pinned: flag })
    .extend(position.pick({ quantity: true, startAt: true, endAt: true }).shape),
);
const edited = changed.extend({ placed });
const moved = edited.extend({ machineName: z.string(), startAt: instant, endAt: instant });

const asking = { method: 'POST', permission: 'production:plan:add', scope: 'organization', log: 'none' } as const;
const editing = {
  method: 'POST',
  permission: 'production:plan:edit',
  scope: 'organization',
  log: 'edit',
  internal: true,
} as const;
const ofPlan = z.object({ id: rowId, version });

export const schedule = {
  /**
   * Stores nothing. `plans` is the whole resulting schedule of unfinished work, and `kept` marks what is started or
   * pinned. With `orderIds`, those orders go into free time and the others stay as they are.
   */
  propose: route({
    ...asking,
    path: '/produce/schedule/propose',
    input: z.object({ orderIds: orderIds.nullish() }),
    output: z.object({
      plans: z.array(work.extend({ orderId: rowId, stepId: rowId, kept: flag })),
      notes: z.array(note),
    }),
  }),
  /** Stores nothing. */
  preview: route({
    ...asking,
    path: '/produce/schedule/preview',
    input: scenario.refine(isOneScenario, oneScenario),
    output: preview,
  }),
  /**
   * Stores a preview as a whole: the change, order or downtime, which takes that action's own permission too, and the
   * plans. Moving plans also takes `production:plan:edit`. It is refused if the preview would now be another.
   */
  accept: route({
    ...asking,
    log: 'edit',
    path: '/produce/schedule/accept',
    input: scenario.extend({ token: text(100) }).refine(isOneScenario, oneScenario),
    /** `order` is the new order, if there is one. */
    output: changed.extend({ order: z.object({ id: rowId, code: z.string() }).nullable() }),
  }),
  /** The plan starts at the first free working time from `startAt`, and later work is pushed. `moved` counts those others. */
  move: route({
    ...editing,
    path: '/produce/schedule/move',
    input: ofPlan.extend({ machineId: rowId, startAt: instant }),
    output: moved,
  }),
  /** Gives some of a plan's unmade pieces a plan of their own. Without a machine, on the one that finishes them first. */
  split: route({
    ...editing,
    path: '/produce/schedule/split',
    input: ofPlan.extend({ quantity: pieces, machineId: optionalId }),
    output: moved.extend({ planId: rowId }),
  }),
  pin: route({ ...editing, path: '/produce/schedule/pin', input: ofPlan.extend({ pinned: flag }), output: edited }),
  /** Takes back one of the caller's own changes, the latest first, unless its plans or machines have changed since. */
  undo: route({
    ...editing,
    path: '/produce/schedule/undo',
    input: byId,
    output: z.object({ placed, removed: z.array(rowId) }),
  }),
};
