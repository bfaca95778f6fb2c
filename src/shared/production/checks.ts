// The record of checks, and the inspection between two operations. First pieces are in `first-pieces.ts`.
import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, nothing, optionalText, rowId, rule, text } from '../core/api/values';
import { described, measuring } from './dimensions';
import { priorities } from './flow';
import { productionLookups } from './lookups';
import { pieces, piecesOrNone } from './quantities';

const { list, route, exportOf } = contractsOf('check');

/** `lot` holds the values that were measured at a lot's inspection. */
export const checkKinds = choices('check.kind', {
  firstPiece: 'blue',
  operation: 'purple',
  reworked: 'orange',
  lot: 'cyan',
});
export type CheckKind = ValueOf<typeof checkKinds>;

export const checkResults = choices('check.result', {
  passed: 'green',
  concession: 'gold',
  partly: 'orange',
  failed: 'red',
});
export type CheckResult = ValueOf<typeof checkResults>;

/** An operation of an order. */
export const aboutStep = {
  orderId: rowId,
  orderCode: z.string(),
  partId: rowId,
  partName: z.string(),
  drawingNumber: z.string(),
  revision: z.string(),
  stepId: rowId,
  operation: z.string(),
};

const measurement = z.object({ ...described, values: z.array(z.string()) });
export type Measurement = z.input<typeof measurement>;

const split = { accepted: z.int(), rework: z.int(), rejected: z.int() };

export const checkRow = z.object({
  id: rowId,
  kind: checkKinds.schema,
  /** Finished rework has none. */
  result: checkResults.schema.nullable(),
  ...aboutStep,
  customer: z.string(),
  lotCode: z.string().nullable(),
  /** Null for pieces from a supplier, whom `machineName` then names. */
  machineId: rowId.nullable(),
  machineName: z.string(),
  quantity: z.int(),
  ...split,
  /** Their labels, in the caller's language. */
  defects: z.string(),
  /** With the tolerances as they were then. */
  measurements: z.array(measurement),
  /** The same in one line. */
  values: z.string(),
  concession: z.string(),
  note: z.string(),
  checkedAt: instant,
  actorId: rowId.nullable(),
  actorName: z.string(),
  bookedAt: instant,
  voided: flag,
  voidReason: z.string(),
});
export type CheckRow = z.input<typeof checkRow>;

const reading = { internal: true, scope: 'organization', watches: ['production'] } as const;
const readers = ['production:addQuality:list', 'production:order:list'] as const;
const [narrow, hidden] = [{ width: 72 }, { hidden: true }];
export const byPart = { search: true, width: 130, pick: { field: 'partId', from: productionLookups.parts } };
export const byOrder = { search: true, width: 130, pick: { field: 'orderId', from: productionLookups.orders } };

const history = list({
  ...reading,
  name: 'pieceCheck',
  path: '/produce/check/list',
  permission: readers,
  row: checkRow,
  filters: { orderId: rowId, defectId: rowId },
  columns: (col) => [
    col.time('checkedAt', { search: true, width: 160 }),
    col.text('orderCode', { search: true, width: 120 }),
    col.text('partName', { ...byPart, width: 110 }),
    col.text('operation', { width: 96 }),
    col.choice('kind', checkKinds, { search: true, width: 110 }),
    col.choice('result', checkResults, { search: true, width: 104 }),
    col.text('machineName', { search: true, width: 120 }),
    col.number('quantity', { ...narrow, unsorted: true }),
    col.text('actorName', { search: true, width: 80 }),
    col.number('accepted', hidden),
    col.number('rework', hidden),
    col.number('rejected', hidden),
    col.text('defects', {
      computed: true,
      search: true,
      hidden: true,
      pick: { field: 'defectId', from: productionLookups.defects },
    }),
    col.text('values', { computed: true, hidden: true, width: 300 }),
    col.text('concession', hidden),
    col.text('note', hidden),
    col.text('lotCode', hidden),
    col.text('drawingNumber', hidden),
    col.time('bookedAt', hidden),
    col.flag('voided', { search: true, hidden: true }),
    col.text('voidReason', hidden),
  ],
});

/** One report's good pieces, of which some await inspection or are in rework. `id` is the report's. */
const heldRow = z.object({
  id: rowId,
  ...aboutStep,
  dueDate: z.string(),
  priority: priorities.schema,
  machineId: rowId.nullable(),
  machineName: z.string(),
  operatorId: rowId.nullable(),
  operatorName: z.string(),
  madeAt: instant,
  good: z.int(),
  awaiting: z.int(),
  ...split,
});
export type HeldPieces = z.input<typeof heldRow>;

const between = list({
  ...reading,
  name: 'betweenOperations',
  title: 'check.between',
  path: '/produce/check/pending',
  permission: 'production:addQuality:list',
  row: heldRow,
  filters: { reportId: rowId },
  columns: (col) => [
    col.text('orderCode', { ...byOrder, width: 120 }),
    col.text('partName', { ...byPart, width: 110 }),
    col.text('operation', { search: true, width: 100 }),
    col.number('awaiting', { width: 80 }),
    col.number('rework', narrow),
    col.text('machineName', { search: true, width: 130 }),
    col.time('madeAt', { width: 160 }),
    col.date('dueDate', { width: 104 }),
    col.number('good', hidden),
    col.text('operatorName', hidden),
    col.choice('priority', priorities, hidden),
    col.text('drawingNumber', hidden),
  ],
});

const writing = { internal: true, method: 'POST', scope: 'organization' } as const;
/** With `shown`, the number that was ready, the second of two people who book the same pieces is refused. */
const onReport = { reportId: rowId, shown: piecesOrNone.nullish(), note: optionalText(200) };
/** By default now. A slip that comes late has its own. */
export const checkedAt = instant.nullish();

export const checks = {
  list: history,
  export: exportOf(history, 'production:addQuality:export'),
  get: route({
    ...reading,
    method: 'GET',
    path: '/produce/check/:id',
    permission: [...readers, 'production:trace:view'],
    input: byId,
    output: checkRow,
  }),
  between,
  exportBetween: exportOf(between, 'production:addQuality:export'),
  /** The totals of the two queues, each null while the factory has no use for it, and whether any check is on record. */
  queues: route({
    ...reading,
    watches: ['production', 'part'],
    method: 'GET',
    path: '/produce/check/queues',
    passive: true,
    permission: 'production:addQuality:list',
    input: nothing,
    output: z.object({ firstPieces: z.int().nullable(), between: z.int().nullable(), recorded: z.boolean() }),
  }),
  inspect: route({
    ...writing,
    path: '/produce/check/inspect',
    permission: 'production:addQuality:inspect',
    input: z
      .object({
        ...onReport,
        accepted: piecesOrNone,
        rework: piecesOrNone.default(0),
        rejected: piecesOrNone.default(0),
        defects: z.array(text(100)).max(20).default([]),
        ...measuring,
        checkedAt,
      })
      .refine(
        (form) => form.accepted + form.rework + form.rejected > 0,
        rule('production.error.noPieces', { field: 'accepted' }),
      )
      .refine(
        (form) => form.rework + form.rejected <= 0 || form.defects.length > 0,
        rule('input.required', { field: 'defects' }),
      ),
    output: byId,
  }),
  /** Finished rework awaits inspection again. */
  reworked: route({
    ...writing,
    path: '/produce/check/reworked',
    permission: 'production:addQuality:reworked',
    input: z.object({ ...onReport, quantity: pieces }),
    output: byId,
  }),
  /** Voiding a lot's values voids its inspection, and the reverse. */
  void: route({
    ...writing,
    path: '/produce/check/:id/void',
    permission: 'production:addQuality:void',
    input: z.object({ id: rowId, reason: text(200) }),
    output: z.void(),
  }),
};

/** The reminder badge counts these too, while anything waits in them. */
export const checkReminders = (['firstPieces', 'between'] as const).map((name) => ({
  name,
  path: `/production/quality/addQuality?view=${name}`,
}));
