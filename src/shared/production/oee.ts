// The reports that come from the machines' state log.
import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { reportOf } from '../core/api/report';
import { date, flag, instant, rowId, text } from '../core/api/values';
import { emptyTally, type Tally } from './oee-figures';

const { list, route, exportOf } = contractsOf('oee');

export const oeeGroupings = ['machine', 'day', 'shift', 'each'] as const;
export const stopGroupings = ['reason', 'machine', 'day', 'shift'] as const;

/** Without dates, a report covers today and the days before it, so many in all. */
export const usualDays = 7;
export const mostDays = 366;

/** What a stretch of a machine's time counts as: a state, planned downtime, or no working time. */
export const timeKinds = choices('oee.kind', {
  running: 'green',
  setup: 'cyan',
  idle: 'default',
  stopped: 'orange',
  fault: 'red',
  unknown: 'default',
  downtime: 'purple',
  off: 'default',
});

const remarks = choices('oee.remark', {
  noStates: 'default',
  notWorked: 'default',
  noCycleTime: 'orange',
  notReported: 'blue',
  tooFast: 'gold',
  mostlyUnknown: 'default',
});

const reading = {
  permission: 'production:oee:list',
  scope: 'organization',
  watches: ['machine', 'production', 'part', 'shift'],
  internal: true,
} as const;
const exporting = 'production:oee:export';

/** The dates are production days, and both belong to the period. `noShift` is the time between shifts. */
const filters = {
  beginTime: date,
  endTime: date,
  machineId: rowId,
  groupId: rowId,
  shift: text(30),
  noShift: flag,
};
export const selection = z.object(filters).partial();

const tally = Object.fromEntries(Object.keys(emptyTally).map((key) => [key, z.number()])) as Record<
  keyof Tally,
  z.ZodNumber
>;
const [percentage, amount] = [z.number().nullable(), z.number()];
// oxfmt-ignore
const figures = {
  oee: percentage, availability: percentage, performance: percentage, quality: percentage, utilization: percentage,
  planned: amount, running: amount, setup: amount, idle: amount, stopped: amount, fault: amount, unknown: amount,
  downtime: amount, extra: amount, awaited: amount, earned: amount, made: amount, good: amount, leftOut: amount,
};
const remark = remarks.schema.nullable();

/** Those that the grouping does not tell apart are empty. */
const about = {
  id: z.string(),
  /** In the report's own order. */
  place: z.int(),
  machineId: rowId.nullable(),
  machineName: z.string(),
  machineCode: z.string(),
  day: z.string(),
  shiftName: z.string(),
};

export const oeeReport = reportOf(
  list({
    ...reading,
    name: 'oee',
    path: '/production/oee/list',
    row: z.object({ ...about, ...figures, ...tally, remark }),
    filters: { ...filters, groupBy: z.enum(oeeGroupings) },
    columns: (col) => [
      col.text('day', { sparse: true, width: 104 }),
      col.text('shiftName', { sparse: true, width: 80 }),
      col.text('machineName', { sparse: true, below: 'machineCode', width: 120 }),
      col.text('machineCode', { hidden: true }),
      col.number('oee', { width: 76 }),
      ...(['availability', 'performance', 'quality', 'utilization', 'planned', 'running', 'unknown'] as const).map(
        (key) => col.number(key, { width: 84 }),
      ),
      ...(
        [
          'setup',
          'idle',
          'stopped',
          'fault',
          'downtime',
          'extra',
          'awaited',
          'earned',
          'made',
          'good',
          'leftOut',
        ] as const
      ).map((key) => col.number(key, { hidden: true })),
      col.choice('remark', remarks, { sparse: true, width: 130 }),
    ],
  }),
  exporting,
  { ...figures, ...tally },
);

/** The arithmetic behind a row, or behind any other selection. */
export const oeeDetail = route({
  ...reading,
  method: 'GET',
  path: '/production/oee/detail',
  input: selection,
  output: z.object({
    ...figures,
    remark,
    operations: z.array(
      z.object({
        id: rowId,
        orderId: rowId,
        orderCode: z.string(),
        partName: z.string(),
        operation: z.string(),
        /** Null without a cycle time. */
        seconds: z.number().nullable(),
        earned: z.number().nullable(),
        made: amount,
        good: amount,
      }),
    ),
  }),
});

export const stopReport = reportOf(
  list({
    ...reading,
    name: 'machineStop',
    title: 'oee.stopsTitle',
    path: '/production/oee/stops/list',
    row: z.object({
      ...about,
      kind: timeKinds.schema,
      reason: z.string(),
      stops: z.int(),
      lostMs: z.number(),
      hours: amount,
      share: amount,
      longest: amount,
    }),
    filters: { ...filters, groupBy: z.enum(stopGroupings) },
    columns: (col) => [
      col.text('day', { sparse: true, width: 104 }),
      col.text('shiftName', { sparse: true, width: 80 }),
      col.text('machineName', { sparse: true, below: 'machineCode', width: 120 }),
      col.text('machineCode', { hidden: true }),
      col.text('reason', { width: 180 }),
      col.choice('kind', timeKinds, { width: 96 }),
      col.number('stops', { width: 76 }),
      col.number('hours', { width: 84 }),
      col.number('longest', { width: 110 }),
      col.number('share', { width: 220 }),
    ],
  }),
  exporting,
  { lostMs: z.number(), hours: amount },
);

const stretch = {
  kind: timeKinds.schema,
  reason: z.string(),
  startAt: instant,
  endAt: instant,
  /** Work outside working time, or in planned downtime. */
  isExtra: flag,
};

const stretchList = list({
  ...reading,
  name: 'machineTime',
  title: 'oee.timesTitle',
  path: '/production/oee/times/list',
  row: z.object({ ...about, ...stretch, minutes: amount, actorName: z.string() }),
  /** `cause` is a stop's whole reason. */
  filters: { ...filters, cause: text(200), noCause: flag },
  columns: (col) => [
    col.text('machineName', { below: 'machineCode', width: 110 }),
    col.text('machineCode', { hidden: true }),
    col.text('day', { hidden: true }),
    col.text('shiftName', { sparse: true, width: 70 }),
    col.time('startAt'),
    col.time('endAt', { hidden: true }),
    col.number('minutes', { width: 76 }),
    col.choice('kind', timeKinds, { width: 110 }),
    col.text('reason', { sparse: true, width: 150 }),
    col.flag('isExtra', { hidden: true }),
    col.text('actorName', { sparse: true, width: 90 }),
  ],
});

/** Every stretch of the machines' time, cut at the shifts. */
export const machineTimes = { list: stretchList, export: exportOf(stretchList, exporting) };

/** From 0 at the start of the day to 1 at its end. */
const along = { left: z.number(), width: z.number() };

/** One production day, by default the present one, as a strip for each machine. */
export const dayStrips = route({
  ...reading,
  method: 'GET',
  path: '/production/oee/strips',
  input: z.object({ day: date, machineId: rowId, groupId: rowId }).partial(),
  output: z.object({
    day: z.string(),
    today: z.string(),
    hours: z.array(z.object({ left: z.number(), time: z.string() })),
    shifts: z.array(z.object({ ...along, name: z.string() })),
    machines: z.array(
      z.object({
        machineId: rowId,
        machineName: z.string(),
        utilization: percentage,
        oee: percentage,
        remark,
        stretches: z.array(z.object({ ...along, ...stretch })),
      }),
    ),
  }),
});
