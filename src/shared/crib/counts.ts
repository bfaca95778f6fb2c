import * as z from 'zod';
import { namedProduct, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import {
  byId,
  flag,
  instant,
  money,
  optionalId,
  optionalText,
  rowId,
  rule,
  searchText,
  whole,
} from '../core/api/values';
import { toolCodes } from '../stock/piles';
import { toolActions } from '../stock/tool-flow';

export const countStatuses = choices('count.status', {
  counting: 'blue',
  submitted: 'gold',
  finished: 'green',
  cancelled: 'default',
});
export type CountStatus = ValueOf<typeof countStatuses>;

/** Nobody asks for `settle`: it follows when no difference is left to decide. */
export type CountAction = 'enter' | 'submit' | 'settle' | 'cancel';

/** A missing cell is a refusal. */
export const countFlow: Record<CountStatus, Partial<Record<CountAction, CountStatus>>> = {
  counting: { enter: 'counting', submit: 'submitted', cancel: 'cancelled' },
  submitted: { settle: 'finished', cancel: 'cancelled' },
  finished: {},
  cancelled: {},
};

export const countedPlaces = choices('count.place', { cabinet: 'blue', storeroom: 'green' });

export const lineResults = choices('count.result', {
  blank: 'default',
  matches: 'green',
  shortage: 'red',
  surplus: 'orange',
});
export type LineResult = ValueOf<typeof lineResults>;

const { route, list, exportOf } = contractsOf('count');

const count = z.object({
  id: rowId,
  code: z.string(),
  status: countStatuses.schema,
  place: countedPlaces.schema,
  cabinetId: rowId.nullable(),
  storeroomId: rowId.nullable(),
  placeName: z.string(),
  lines: z.int(),
  countedLines: z.int(),
  /** In pieces. */
  shortage: z.int(),
  surplus: z.int(),
  /** Differences that await a decision. */
  waiting: z.int(),
  /** What the approved differences added to the stock's value, or took from it. */
  postedValue: money,
  note: z.string(),
  creatorName: z.string(),
  createdAt: instant,
  submitterName: z.string(),
  submittedAt: instant.nullable(),
  closerName: z.string(),
  closedAt: instant.nullable(),
});
export type Count = z.input<typeof count>;

const line = z.object({
  id: rowId,
  countId: rowId,
  countCode: z.string(),
  /** Empty in a storeroom. */
  position: z.string(),
  /** The product's bins in the storeroom, as they are now. One line counts them all together. */
  bins: z.string(),
  ...namedProduct,
  materialCode: z.string(),
  marked: flag,
  /** As it was when the line was counted, late entries included. Until then it is the present figure, while the count is open. */
  book: z.int().nullable(),
  /** What was entered after the line was counted but happened before, and by how much that has changed `book`. */
  lateEntries: z.array(z.object({ id: rowId, action: toolActions.schema, change: z.int(), occurredAt: instant })),
  lateChange: z.int().nullable(),
  /** While the count is open: when stock last moved there, between the count's start and the line's entry. */
  movedAt: instant.nullable(),
  counted: z.int().nullable(),
  difference: z.int().nullable(),
  result: lineResults.schema,
  bookCodes: z.array(z.string()),
  missingCodes: z.array(z.string()),
  counterName: z.string(),
  countedAt: instant.nullable(),
});
export type CountLine = z.input<typeof line>;

const listed = { permission: 'cutter:count:list', scope: 'organization' } as const;

const all = list({
  ...listed,
  name: 'stockCount',
  path: '/cutter-tool/count/list',
  watches: ['count', 'approval'],
  row: count,
  columns: (col) => [
    col.text('code', { search: true, width: 130 }),
    col.text('placeName', { search: true, width: 150 }),
    col.choice('status', countStatuses, { search: true, width: 96 }),
    col.choice('place', countedPlaces, { search: true, hidden: true }),
    col.number('countedLines', { computed: true, width: 90 }),
    col.number('lines', { computed: true, hidden: true }),
    col.number('shortage', { computed: true, width: 72 }),
    col.number('surplus', { computed: true, width: 72 }),
    col.number('waiting', { computed: true, width: 72 }),
    col.money('postedValue', { computed: true, hidden: true }),
    col.text('creatorName', { width: 96 }),
    col.time('createdAt', { search: true }),
    col.time('closedAt', { hidden: true }),
    col.text('note', { hidden: true }),
  ],
});

const lines = list({
  ...listed,
  name: 'countLine',
  title: 'count.sheet',
  path: '/cutter-tool/count/line/list',
  watches: ['count', 'stock'],
  row: line,
  filters: { countId: rowId, keyword: searchText },
  columns: (col) => [
    col.text('countCode', { hidden: true }),
    col.text('position', { width: 64 }),
    col.text('bins', { sparse: true, width: 110 }),
    col.text('productName', { width: 140 }),
    ...specificationColumns(col, { width: 140 }),
    col.text('materialCode', { hidden: true }),
    col.number('book', { computed: true, width: 80 }),
    col.number('lateChange', { computed: true, hidden: true }),
    col.number('counted', { width: 160 }),
    col.number('difference', { width: 80 }),
    col.choice('result', lineResults, { width: 100 }),
    col.text('counterName', { width: 90 }),
    col.time('countedAt', { width: 160 }),
  ],
});

const post = { method: 'POST', scope: 'organization' } as const;

export const counts = {
  list: all,
  export: exportOf(all, 'cutter:count:export'),
  lines,
  exportLines: exportOf(lines, 'cutter:count:export'),
  get: route({
    ...listed,
    method: 'GET',
    path: '/cutter-tool/count/:id',
    watches: ['count', 'approval'],
    input: byId,
    output: count,
  }),
  /** Every line, for printing. */
  sheet: route({
    ...listed,
    method: 'GET',
    path: '/cutter-tool/count/:id/sheet',
    input: byId,
    output: z.array(line),
  }),
  start: route({
    ...post,
    path: '/cutter-tool/count',
    permission: 'cutter:count:add',
    log: 'add',
    input: z
      .object({ cabinetId: optionalId, storeroomId: optionalId, note: optionalText(200) })
      .refine(({ cabinetId, storeroomId }) => !cabinetId !== !storeroomId, rule('count.error.onePlace')),
    output: count,
  }),
  enter: route({
    ...post,
    path: '/cutter-tool/count/line/:id/enter',
    permission: 'cutter:count:enter',
    /** Null leaves the line uncounted. "matches" is whatever the books say at that moment. */
    input: byId.extend({ counted: z.union([whole(), z.literal('matches')]).nullable() }),
    output: line,
  }),
  /** Says which pieces of a marked product were not found. */
  nameMissing: route({
    ...post,
    path: '/cutter-tool/count/line/:id/missing',
    permission: 'cutter:count:enter',
    input: byId.extend({ codes: toolCodes }),
    output: line,
  }),
  addLine: route({
    ...post,
    path: '/cutter-tool/count/:id/line',
    permission: 'cutter:count:enter',
    input: byId.extend({ productId: rowId, position: optionalText(40), counted: whole(1) }),
    output: line,
  }),
  submit: route({
    ...post,
    path: '/cutter-tool/count/:id/submit',
    permission: 'cutter:count:submit',
    input: byId,
    output: count,
  }),
  cancel: route({
    ...post,
    path: '/cutter-tool/count/:id/cancel',
    permission: 'cutter:count:cancel',
    input: byId,
    output: count,
  }),
};
