import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { date, flag, instant, nothing, rowId, text, rule } from '../core/api/values';
import type { Translate } from '../core/i18n/messages';
import { parseWallClock } from '../core/time';

const { route, list, exportOf } = contractsOf('month');

export const monthFormat = 'YYYY-MM';

export const monthName = z
  .string()
  .refine((text) => text.length === 7 && !!parseWallClock(`${text}-01`), rule('statement.error.month'));

/** `running` has not ended. `open` has, and will close by itself. `reopened` waits for a person. */
export const monthStatuses = choices('month.status', {
  running: 'blue',
  open: 'gold',
  reopened: 'orange',
  closed: 'green',
});
export type MonthStatus = ValueOf<typeof monthStatuses>;

export const monthActions = choices('month.action', { closed: 'green', reopened: 'orange' });

const monthRow = z.object({
  month: z.string(),
  status: monthStatuses.schema,
  /** The zone in which it began and ended. */
  timeZone: z.string(),
  /** When it closes by itself. Null once it is closed, and while it or an earlier month is reopened. */
  dueAt: instant.nullable(),
  closedAt: instant.nullable(),
  /** Empty unless a person closed it. */
  closedBy: z.string(),
  /** Whether it is its turn, and the caller may. */
  canClose: flag,
  canReopen: flag,
});
export type MonthRow = z.input<typeof monthRow>;

/** What a statement says of its month, on the page, on paper and in a workbook. */
export const closingNoteOf = (t: Translate, { closedAt }: { closedAt: string | null }) =>
  closedAt ? t('month.closedOn', { date: closedAt.slice(0, 10) }) : t('month.provisional');

/** What may still change a month's figures. Each is a message under `month.check`. */
export const monthChecks = [
  'counts',
  'shortages',
  'surpluses',
  'losses',
  'returns',
  'discrepancies',
  'offlineCabinets',
  'cabinetOrders',
  'output',
  'supplierStatements',
  'stockCheck',
] as const;
export type MonthCheck = (typeof monthChecks)[number];

const reading = { permission: 'cutter:statement:list', scope: 'factory', watches: ['month', 'parameter'] } as const;
const computed = true;

const rows = list({
  ...reading,
  name: 'month',
  path: '/cutter-tool/month/list',
  rowKey: 'month',
  row: monthRow,
  columns: (col) => [
    col.text('month', { computed, width: 110 }),
    col.choice('status', monthStatuses, { computed }),
    col.time('dueAt', { computed }),
    col.time('closedAt', { computed }),
    col.text('closedBy', { computed }),
    col.text('timeZone', { computed, hidden: true }),
  ],
});

/** Both need the whole factory as their data scope. */
const changing = { method: 'POST', scope: 'organization', output: z.void() } as const;

export const months = {
  /** From the first month of the books to this one, the latest first. */
  list: rows,
  export: exportOf(rows, 'cutter:statement:export'),
  /** Without a month, this one. */
  get: route({
    ...reading,
    method: 'GET',
    path: '/cutter-tool/month/details',
    internal: true,
    input: z.object({ month: monthName.optional() }),
    output: monthRow.extend({
      /** `actorName` is empty where it closed by itself. */
      history: z.array(
        z.object({ id: rowId, action: monthActions.schema, actorName: z.string(), reason: z.string(), at: instant }),
      ),
    }),
  }),
  /** How many things of each kind, from this month or before, are still open. None of them prevents closing. */
  checklist: route({
    method: 'GET',
    path: '/cutter-tool/month/checklist',
    internal: true,
    permission: 'cutter:statement:close',
    scope: 'organization',
    watches: [
      'month',
      'count',
      'approval',
      'stock',
      'discrepancy',
      'cabinet',
      'workOrder',
      'production',
      'alarm',
      'supplierStatement',
    ],
    input: z.object({ month: monthName }),
    output: z.array(z.object({ check: z.enum(monthChecks), open: z.int() })),
  }),
  /** For a slip or a void: what is dated in or before `month` is booked on `postedOn`. Null while no month is closed. */
  lastClosed: route({
    ...reading,
    method: 'GET',
    path: '/cutter-tool/month/last-closed',
    internal: true,
    permission: ['cutter:movement:backdate', 'cutter:movement:void'],
    input: nothing,
    output: z.object({ closed: z.object({ month: z.string(), endAt: instant, postedOn: date }).nullable() }),
  }),
  close: route({
    ...changing,
    path: '/cutter-tool/month/close',
    permission: 'cutter:statement:close',
    input: z.object({ month: monthName }),
  }),
  reopen: route({
    ...changing,
    path: '/cutter-tool/month/reopen',
    permission: 'cutter:statement:reopen',
    input: z.object({ month: monthName, reason: text(200) }),
  }),
};
