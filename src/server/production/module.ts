import { sql } from 'kysely';
import { resourceActions, type Names } from '@shared/core/permissions';
import { defectReasons, scrapReasons } from '@shared/production/flow';
import type { Module } from '@server/core/module';
import { page } from '@server/system/declarations';
import { monthlySerial } from '@server/system/numbering/built-in-rules';
import { unansweredCalls } from './calls/call-alarms';
import { callEndpoints } from './calls/calls';
import { checkEndpoints } from './checks/endpoints';
import { orderFinders } from './find';
import { productionLookupEndpoints } from './lookups';
import { namesDefect } from './lots/lot-rows';
import { lotEndpoints } from './lots/lots';
import { anyStates } from './oee/machine-time';
import { oeeEndpoints } from './oee/oee';
import { stopEndpoints } from './oee/stops';
import { stripEndpoints } from './oee/strips';
import { orderEndpoints } from './orders/orders';
import { outputEndpoints } from './output/output';
import { partFileEndpoints } from './part-files/part-files';
import { dispatchFinder } from './outsourcing/find';
import { anyOutsourcing, outsourcingEndpoints } from './outsourcing/outsourcing';
import { reviewDispatches } from './outsourcing/overdue';
import { partRequestEndpoints } from './part-requests/part-requests';
import { partImportEndpoints } from './parts/part-import';
import { partEndpoints } from './parts/parts';
import { productionPlanEndpoints } from './plans/endpoints';
import { reminderEndpoint } from './queues';
import { redateProduction } from './redate';
import { restore } from './restore';
import { routingEndpoints } from './routing/endpoints';
import { routingReferences } from './routing/references';
import { followPlanChanges } from './runs/follow-plans';
import { jobRunEndpoints } from './runs/job-runs';
import { scheduleEndpoints } from './schedule/endpoints';

const names = {
  permissions: {
    'production:addQuality': ['list', 'export', 'inspect', 'reworked', 'void', 'firstPiece', 'dimensions'],
    'production:addStock': ['list', 'export', 'stockIn', 'void'],
    'production:goods': ['list', 'export', 'ship', 'hold', 'unhold', 'void'],
    'production:oee': ['list', 'export'],
    'production:order': [
      'list',
      'export',
      'print',
      'change',
      'pause',
      'resume',
      'finish',
      'reopen',
      'cancel',
      'remove',
    ],
    'production:call': ['list', 'export', 'answer', 'configure'],
    'production:output': ['list', 'export', 'report', 'onBehalf', 'void', 'correct'],
    'production:outsource': ['list', 'export', 'dispatch', 'receive', 'edit', 'void', 'price'],
    'production:part': [...resourceActions, 'import'],
    'production:plan': ['list', 'export', 'add', 'edit', 'remove'],
    'workorder:wait': ['list', 'export', 'accept', 'sendBack'],
    'workorder:workorder': ['list', 'export', 'add', 'edit', 'resubmit', 'withdraw', 'import'],
  },
  topics: ['call', 'part', 'production'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    production: typeof names;
  }
}

declare module '@server/system/alarms' {
  interface AlarmFacts {
    dispatchOverdue: { supplier: string; order: string; part: string; pieces: number; promisedOn: string };
  }
}

const answeringCalls = ['production:call:list', 'production:call:answer'] as const;

const defects = ['size', 'form', 'finish', 'burr', 'damage', 'thread', 'material', 'missed', 'other'] as const;
const scrapCauses = [
  'setup',
  'toolWorn',
  'toolBroken',
  'clamping',
  'program',
  'machine',
  'material',
  'handling',
  'other',
] as const;

export const production: Module = {
  ...names,
  endpoints: [
    ...productionLookupEndpoints,
    ...lotEndpoints,
    ...callEndpoints,
    ...checkEndpoints,
    ...oeeEndpoints,
    ...stopEndpoints,
    ...stripEndpoints,
    ...orderEndpoints,
    ...outputEndpoints,
    ...outsourcingEndpoints,
    ...partRequestEndpoints,
    ...partFileEndpoints,
    ...partImportEndpoints,
    ...partEndpoints,
    ...routingEndpoints,
    ...productionPlanEndpoints,
    ...jobRunEndpoints,
    ...scheduleEndpoints,
    reminderEndpoint,
  ],
  menu: [
    page(
      'productionWorkOrders',
      ['orders', 10],
      '/production/workOrders',
      'production/workOrders/index',
      'workorder:workorder:list',
    ),
    page(
      'toAccept',
      ['orders', 20],
      '/workorder/workorder/wait',
      'production/workOrders/waiting',
      'workorder:wait:list',
    ),
    page(
      'productionOrders',
      ['orders', 30],
      '/production/order/order',
      'production/orders/index',
      'production:order:list',
    ),
    page(
      'outsourced',
      ['orders', 40],
      '/production/outsourced',
      'production/outsourced/index',
      'production:outsource:list',
      {
        listedIf: anyOutsourcing,
      },
    ),
    page('productionPlans', ['production', 20], '/production/plans', 'production/plans/index', 'production:plan:list', {
      icon: 'calendar',
    }),
    page('output', ['production', 30], '/production/output', 'production/output/index', 'production:output:list', {
      icon: 'edit',
    }),
    page(
      'quality',
      ['production', 40],
      '/production/quality/addQuality',
      'production/quality/index',
      'production:addQuality:list',
      { icon: 'quality' },
    ),
    page(
      'stockIn',
      ['finishedGoods', 10],
      '/production/stock/addStock',
      'production/stock/index',
      'production:addStock:list',
    ),
    page('goods', ['finishedGoods', 20], '/production/goods', 'production/goods/index', 'production:goods:list'),
    page('calls', ['machineUse', 40], '/reports/machines/calls', 'production/calls/index', 'production:call:list'),
    page('oee', ['machineUse', 10], '/reports/machines', 'production/oee/index', 'production:oee:list', {
      listedIf: anyStates,
    }),
    page(
      'machineDays',
      ['machineUse', 20],
      '/reports/machines/days',
      'production/machineDays/index',
      'production:oee:list',
      { listedIf: anyStates },
    ),
    page(
      'machineStops',
      ['machineUse', 30],
      '/reports/machines/stops',
      'production/machineStops/index',
      'production:oee:list',
      { listedIf: anyStates },
    ),
    page('parts', ['partRange', 10], '/catalogue/parts', 'production/parts/index', 'production:part:list'),
  ],
  startPages: [
    { role: 'planner', page: 'productionOrders' },
    { role: 'inspector', page: 'quality' },
    {
      role: 'operator',
      page: 'output',
      when: async (db) => !!(await db.selectFrom('productionPlan').select('id').limit(1).executeTakeFirst()),
    },
  ],
  grants: {
    attendant: answeringCalls,
    supervisor: [
      'production:call',
      'production:goods:list',
      'production:goods:export',
      'production:oee',
      'production:order',
      'production:part',
      'production:plan',
      'workorder:wait',
      'workorder:workorder',
      'production:addQuality:list',
      'production:addQuality:export',
      'production:addQuality:reworked',
      'production:addQuality:firstPiece',
      'production:addStock:list',
      'production:addStock:export',
      'production:goods:hold',
      'production:goods:unhold',
      'production:output',
      'production:outsource',
    ],
    operator: ['production:output:list', 'production:output:report', 'production:plan:list'],
    planner: [
      ...answeringCalls,
      'production:goods:list',
      'production:goods:export',
      'production:oee',
      'production:order',
      'production:output:list',
      'production:output:export',
      'production:outsource',
      'production:part',
      'production:plan',
      'workorder:wait',
      'workorder:workorder',
    ],
    inspector: [
      ...answeringCalls,
      'production:order:list',
      'production:addQuality',
      'production:goods:list',
      'production:goods:hold',
      'production:goods:unhold',
    ],
    storekeeper: [
      ...answeringCalls,
      'production:order:list',
      'production:addStock',
      'production:goods:list',
      'production:goods:export',
      'production:goods:ship',
      'production:goods:void',
      'production:outsource:list',
      'production:outsource:export',
      'production:outsource:dispatch',
      'production:outsource:receive',
      'production:outsource:edit',
      'production:outsource:void',
    ],
  },
  times: {
    journals: [['productionEvent', 'at']],
    planned: [
      ['productionPlan', 'startAt'],
      ['productionPlan', 'endAt'],
    ],
  },
  hooks: { redate: redateProduction, beforeCommit: followPlanChanges },
  restore,
  alarmDeadlines: [unansweredCalls],
  alarmReviews: [reviewDispatches],
  finders: [...orderFinders, dispatchFinder],
  references: routingReferences,
  scanCodes: [
    {
      kind: 'order',
      column: ['productionOrder', 'code'],
      records: sql`select placed.id, placed.code, part.name, placed."orgId"
        from "productionOrder" as placed join part on part.id = placed."partId"`,
    },
  ],
  numbering: [
    { key: 'productionWorkOrder', sort: 50, column: ['productionWorkOrder', 'code'], segments: monthlySerial('WO', 4) },
    {
      key: 'productionOrder',
      sort: 60,
      column: ['productionOrder', 'code'],
      segments: monthlySerial('MO', 4),
      scannedAs: 'order',
    },
    { key: 'lot', sort: 70, column: ['lot', 'code'], segments: monthlySerial('L', 4) },
    { key: 'dispatchNote', sort: 80, column: ['dispatchNote', 'code'], segments: monthlySerial('WX', 4) },
  ],
  pairedGrants: { worker: ['production:call:answer', 'production:output:report'] },
  dictionaries: {
    [defectReasons]: defects.map((defect) => [defect, `dictionary.defect.${defect}`]),
    [scrapReasons]: scrapCauses.map((cause) => [cause, `dictionary.scrap.${cause}`]),
  },
  dictionaryUses: {
    [scrapReasons]: {
      holders: (db, { value }) => db.selectFrom('outputReport').select('id').where('scrapReason', '=', value),
    },
    [defectReasons]: {
      required: true,
      holders: (db, { id }) =>
        db
          .selectFrom('lotBooking as booking')
          .select('id')
          .where(namesDefect(id))
          .unionAll(db.selectFrom('pieceCheck as done').select('id').where(namesDefect(id, 'done'))),
    },
  },
};
