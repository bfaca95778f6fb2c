import * as z from 'zod';
import { alarmKinds } from '../alarms/alarm-flow';
import { productNames } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import type { Received } from '../core/api/route';
import { flag, instant, rowId, version } from '../core/api/values';
import { openCall } from '../production/calls';
import { orderStatusNumber } from '../production/flow';
import { toolActions } from '../stock/tool-flow';
import { cribFigures } from './dashboard';
import { wallLayout } from './wall-layout';
import { wallDisplay } from './wall-scenes';

export const machineAtWork = z.object({
  id: rowId,
  name: z.string(),
  /**
   * `running`, `setup`, `stopped` and `fault` were reported. `planned`, `overrunning` and `paused` come from its plans alone,
   * and `idle` from either. `unknown` has a started job of which nothing was heard since. `off` is outside its working time.
   */
  state: z.enum([
    'running',
    'setup',
    'stopped',
    'fault',
    'planned',
    'overrunning',
    'paused',
    'idle',
    'unknown',
    'off',
    'down',
  ]),
  /** When the state was reported. Null if it was not. */
  since: instant.nullable(),
  /** Of a reported stop or fault, or else empty. */
  stopReason: z.string(),
  /** Otherwise `job` is the one that comes next. */
  isOnJob: flag,
  /** Null unless it is down. */
  downReason: z.string().nullable(),
});

/** The plan that a machine is on. */
export const machineJob = z.object({
  partName: z.string(),
  operation: z.string(),
  operatorName: z.string().nullable(),
  good: z.int(),
  /** As in the list of plans. */
  made: z.int(),
  quantity: z.int(),
});

const { route } = contractsOf('wall');

/** A list holds its most pressing rows only. The counts beside it are of all. */
export const mostWallRows = 60;

/** Where an open order's pieces can be, in the order in which they get there. */
export const pieceStages = ['toMake', 'awaiting', 'rework', 'toStock', 'stocked'] as const;

const dayFigures = z.object({
  day: z.string(),
  output: z.int(),
  planned: z.int(),
  plannedByNow: z.int(),
  scrap: z.int(),
  yieldPercent: z.number().nullable(),
});

const production = dayFigures.extend({
  openOrders: z.int(),
  lateOrders: z.int(),
  /** Reported to run. */
  machinesRunning: z.int(),
  /** `planned` or `overrunning`. */
  machinesPlanned: z.int(),
  machinesOverrunning: z.int(),
  machineCount: z.int(),
  /** Oldest first. The last is today. */
  days: z.array(dayFigures),
  machines: z.array(
    machineAtWork.extend({ job: machineJob.extend({ orderCode: z.string(), startAt: instant }).nullable() }),
  ),
  /** Every machine, by its code, so that each keeps its place on the screen. `detail` is why it stands, or else its part. */
  tiles: z.array(machineAtWork.pick({ id: true, name: true, state: true }).extend({ detail: z.string() })),
  orders: z.array(
    z.object({
      id: rowId,
      code: z.string(),
      partName: z.string(),
      status: orderStatusNumber,
      dueDate: z.string(),
      /** Negative once it is late. */
      daysLeft: z.int(),
      /** The order list's `goodParts` and `progress`. */
      made: z.int(),
      progress: z.int(),
      quantity: z.int(),
    }),
  ),
  pieces: z.array(z.object({ stage: z.enum(pieceStages), quantity: z.int(), percent: z.number() })),
  queues: z.object({ toAccept: z.int(), toPlan: z.int(), toInspect: z.int(), toStockIn: z.int() }),
});

/** All that a wall shows as it happens. A paired screen is given this route and `wallTools`, and no other. */
export const wall = route({
  method: 'GET',
  path: '/kanban/wall',
  openTo: ['screen'],
  plainWall: true,
  permission: 'kanban:wall:view',
  scope: 'organization',
  watches: [
    'wall',
    'production',
    'machine',
    'shift',
    'stock',
    'cabinet',
    'storeroom',
    'link',
    'product',
    'alarm',
    'call',
    'org',
  ],
  passive: true,
  /** Without an organization, all that the caller may see. */
  input: z.object({ orgId: rowId.optional() }),
  output: cribFigures.extend({
    at: instant,
    timeZone: z.string(),
    orgId: rowId,
    title: z.string(),
    layout: wallLayout.extend({ version: z.int() }),
    display: wallDisplay,
    /** Without their notes, which are not for visitors. */
    calls: z.array(
      openCall.pick({ id: true, machineName: true, kind: true, status: true, answererName: true, minutes: true }),
    ),
    production,
    /** Whether the factory has ever had a production order. */
    hasProduction: z.boolean(),
    /** Whether it has any product in its catalogue. */
    hasTools: z.boolean(),
    cabinetCount: z.int(),
    offlineCount: z.int(),
    cabinets: z.array(
      z.object({
        id: rowId,
        name: z.string(),
        online: flag,
        faulty: flag,
        lastContactAt: instant.nullable(),
        onHand: z.int(),
        maxQty: z.int(),
      }),
    ),
    alarmCount: z.int(),
    alarms: z.array(z.object({ id: rowId, kind: alarmKinds.schema, objectName: z.string(), raisedAt: instant })),
    low: z.array(
      z.object({
        id: rowId,
        cabinetName: z.string(),
        position: z.string(),
        ...productNames,
        onHand: z.int(),
        available: z.int(),
        maxQty: z.int(),
      }),
    ),
    latest: z.array(
      z.object({
        id: rowId,
        occurredAt: instant,
        action: toolActions.schema,
        person: z.string(),
        ...productNames,
        quantity: z.int(),
      }),
    ),
  }),
});
export type WallData = Received<typeof wall>;

const tool = z.object(productNames).pick({ productName: true, specification: true });

/** Forecasts, which take too long to work out at every booking. The wall asks for them by the clock. */
export const wallTools = route({
  method: 'GET',
  path: '/kanban/wall/tools',
  internal: true,
  openTo: ['screen'],
  plainWall: true,
  permission: 'kanban:wall:view',
  scope: 'organization',
  watches: ['wall'],
  passive: true,
  input: wall.input,
  output: z.object({
    hasToolLists: z.boolean(),
    shortCount: z.int(),
    /** `neededFor` is the first job's machine, or its part while it has none. */
    short: z.array(tool.extend({ productId: rowId, short: z.int(), neededFor: z.string() })),
    dueCount: z.int(),
    due: z.array(
      tool.extend({ key: z.string(), machineName: z.string(), station: z.string(), piecesLeft: z.int().nullable() }),
    ),
  }),
});
export type WallTools = Received<typeof wallTools>;

/** Without a `style`, the figures and panels are what the wall then shows. */
export const saveWallLayout = route({
  method: 'PUT',
  path: '/kanban/wall/layout',
  permission: 'kanban:wall:configure',
  scope: 'organization',
  input: wallLayout.extend({ orgId: rowId, version, ...wallDisplay.partial().shape }),
  output: z.void(),
});
