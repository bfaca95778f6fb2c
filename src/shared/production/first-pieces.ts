import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, optionalText, rowId } from '../core/api/values';
import { aboutStep, byOrder, byPart, checkedAt, checkResults } from './checks';
import { measuring } from './dimensions';
import { priorities } from './flow';

const { list, route, exportOf, options } = contractsOf('firstPiece');

export const firstPieceStates = choices('firstPiece.state', {
  needed: 'orange',
  asked: 'blue',
  failed: 'red',
  passed: 'green',
  concession: 'gold',
});

/** A first piece is checked for one operation of an order, on one machine. */
const setUp = z.object({ ...aboutStep, machineId: rowId, machineName: z.string() });
export type SetUp = z.input<typeof setUp>;

/** `at`, `by` and `note` are those of the request or the check that the state comes from. */
const stated = setUp.extend({
  state: firstPieceStates.schema,
  at: instant.nullable(),
  by: z.string(),
  note: z.string(),
});
export type StatedSetUp = z.input<typeof stated>;

const base = '/produce/firstPiece';
const reading = { internal: true, scope: 'organization', watches: ['production'] } as const;
const writing = { internal: true, method: 'POST', scope: 'organization' } as const;
const checking = ['production:addQuality:firstPiece', 'production:addQuality:inspect'] as const;

const asked = list({
  ...reading,
  name: 'firstPieceRequest',
  path: `${base}/list`,
  permission: 'production:addQuality:list',
  row: setUp.extend({
    id: rowId,
    dueDate: z.string(),
    priority: priorities.schema,
    askedAt: instant,
    askedBy: z.string(),
    note: z.string(),
  }),
  columns: (col) => [
    col.time('askedAt', { width: 160 }),
    col.text('machineName', { search: true, width: 130 }),
    col.text('orderCode', { ...byOrder, width: 120 }),
    col.text('partName', { ...byPart, width: 110 }),
    col.text('operation', { width: 100 }),
    col.text('askedBy', { width: 90 }),
    col.choice('priority', priorities, { width: 80 }),
    col.text('note', { width: 130, sparse: true }),
    col.date('dueDate', { hidden: true }),
    col.text('drawingNumber', { hidden: true }),
  ],
});

export const firstPieces = {
  /** The inspector's queue, the longest wait first. */
  asked,
  export: exportOf(asked, 'production:addQuality:export'),
  /** For each operation of an order that needs one, the machines that it is planned on, or was asked or checked for. */
  ofOrder: route({
    ...reading,
    method: 'GET',
    path: `${base}/order/:id`,
    openTo: ['worker'],
    permission: ['production:output:report', 'production:order:list', ...checking],
    input: byId,
    output: z.array(stated),
  }),
  /** The plans of open orders whose operations need one. */
  plans: options({ ...reading, path: `${base}/plan/options`, permission: checking }),
  ofPlan: route({
    ...reading,
    method: 'GET',
    path: `${base}/plan/:id`,
    permission: checking,
    input: byId,
    output: setUp,
  }),
  /** Asking twice asks once. After a pass it takes `again`, which holds further output until the next pass. */
  ask: route({
    ...writing,
    path: `${base}/ask`,
    openTo: ['worker'],
    permission: 'production:output:report',
    input: z.object({ stepId: rowId, machineId: rowId, again: flag.default(0), note: optionalText(200) }),
    output: z.void(),
  }),
  withdraw: route({ ...writing, path: `${base}/:id/withdraw`, permission: checking, input: byId, output: z.void() }),
  /**
   * The result follows from the values. `passed` is needed only where there is no dimension, and false fails a piece
   * whatever its values are.
   */
  check: route({
    ...writing,
    path: `${base}/check`,
    permission: checking,
    input: z.object({
      stepId: rowId,
      machineId: rowId,
      ...measuring,
      passed: z.boolean().nullish(),
      note: optionalText(200),
      checkedAt,
    }),
    output: z.object({ id: rowId, result: checkResults.schema }),
  }),
};
