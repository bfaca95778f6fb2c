import type { Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import { anyCabinet } from '@server/stock/lookups';
import { page } from '@server/system/declarations';
import { monthlySerial } from '@server/system/numbering/built-in-rules';
import { approvalEndpoints } from './approvals/endpoints';
import { cabinetOrderEndpoints } from './cabinet-orders/endpoints';
import { requireNoOpenOrders } from './cabinet-orders/order';
import { shortenOrderCodes } from './cabinet-orders/scan';
import { toolEndpoints } from './counter/endpoints';
import { countEndpoints } from './counts/endpoints';
import { prepareCounts } from './counts/late-entries';
import { missedByCount } from './counts/valid-lines';
import { cribFinders, heldByFound, supplierOfReceipt } from './find';
import { leaverEndpoint, settleLeaver } from './leavers';
import { ledgerEndpoints } from './ledger';
import { reviewLoans, reviewToolAlarms } from './loans/tool-alarms';
import { mergeInCrib } from './merge';
import { paceEndpoint } from './product/pace';
import { placesEndpoint } from './product/places';
import { restore } from './restore';
import { returnEndpoints } from './returns/endpoints';

const names = {
  permissions: {
    'cutter:approval': ['list', 'export', 'audit', 'approve'],
    'cutter:count': ['list', 'export', 'add', 'enter', 'submit', 'cancel'],
    'cutter:counter': ['view'],
    'cutter:holding': ['list', 'export'],
    'cutter:record': ['list', 'export', 'found'],
    'cutter:refill': ['list', 'export'],
    'cutter:regrind': ['list', 'export', 'sendOut', 'receiveBack', 'giveUp'],
    'cutter:returns': ['list', 'export', 'collect', 'putBack'],
    'cutter:scrap': ['list', 'export'],
    'cutter:storage': ['list', 'export', 'recall', 'release'],
    'cutter:workOrder': [
      'list',
      'export',
      'add',
      'reassign',
      'accept',
      'start',
      'perform',
      'finish',
      'settle',
      'cancel',
      'terminate',
      'flag',
    ],
  },
  topics: ['approval', 'count', 'workOrder'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    crib: typeof names;
  }
}

declare module '@server/system/alarms' {
  interface AlarmFacts {
    toolOverdue: { product: string; quantity: number; since: number };
    auditFailed: { product: string; quantity: number; note: string };
  }
}

export const crib: Module = {
  ...names,
  endpoints: [
    ...approvalEndpoints,
    ...cabinetOrderEndpoints,
    ...toolEndpoints,
    ...countEndpoints,
    leaverEndpoint,
    ...ledgerEndpoints,
    paceEndpoint,
    placesEndpoint,
    ...returnEndpoints,
  ],
  menu: [
    page('counter', ['atCounter', 10], '/cutlerycabinet/counter', 'crib/counter/index', 'cutter:counter:view'),
    page('slots', ['atCabinets', 10], '/cutlerycabinet/slots', 'crib/slots/index', 'cutter:slot:list', {
      buttons: ['cutter:tool'],
      listedIf: anyCabinet,
    }),
    page('holdings', ['toolsOut', 10], '/cutlerycabinet/holdings', 'crib/holdings/index', 'cutter:holding:list'),
    page(
      'workOrders',
      ['atCabinets', 30],
      '/cutlerycabinet/workOrders',
      'crib/workOrders/index',
      'cutter:workOrder:list',
      { listedIf: anyCabinet },
    ),
    page('approvals', ['approving', 10], '/cutlerycabinet/approvals', 'crib/approvals/index', 'cutter:approval:list'),
    page('inventory', ['atCabinets', 20], '/stock/inventory', 'crib/inventory/index', 'cutter:slot:list', {
      listedIf: anyCabinet,
    }),
    page('refill', ['refilling', 10], '/stock/refill', 'crib/refill/index', 'cutter:refill:list', {
      listedIf: anyCabinet,
    }),
    page('counts', ['counting', 10], '/stock/counts', 'crib/counts/index', 'cutter:count:list'),
    page('ledger', ['books', 10], '/stock/ledger', 'crib/ledger/index', 'cutter:movement:list'),
    page('records', ['toolsOut', 30], '/tools/records', 'crib/records/index', 'cutter:record:list', {
      buttons: ['cutter:gauge'],
    }),
    page('storage', ['toolsOut', 20], '/tools/storage', 'crib/storage/index', 'cutter:storage:list'),
    page('returns', ['toolsBack', 10], '/tools/returns', 'crib/returns/index', 'cutter:returns:list'),
    page('regrinding', ['toolsBack', 20], '/tools/regrinding', 'crib/regrinding/index', 'cutter:regrind:list'),
    page('scrap', ['toolsBack', 30], '/tools/scrap', 'crib/scrap/index', 'cutter:scrap:list'),
  ],
  startPages: [
    { role: 'attendant', page: 'counter' },
    { role: 'operator', page: 'counter' },
  ],
  grants: {
    supervisor: [
      'cutter:count',
      'cutter:counter',
      'cutter:holding',
      'cutter:record',
      'cutter:refill',
      'cutter:regrind',
      'cutter:returns',
      'cutter:scrap',
      'cutter:storage',
      'cutter:workOrder',
      'cutter:approval',
    ],
    attendant: [
      'cutter:count',
      'cutter:counter',
      'cutter:holding',
      'cutter:record',
      'cutter:refill',
      'cutter:regrind',
      'cutter:returns',
      'cutter:scrap',
      'cutter:storage',
      'cutter:workOrder',
      'cutter:approval:list',
      'cutter:approval:export',
      'cutter:approval:audit',
    ],
    operator: [
      'cutter:workOrder:list',
      'cutter:workOrder:accept',
      'cutter:workOrder:start',
      'cutter:workOrder:perform',
      'cutter:workOrder:finish',
      'cutter:workOrder:flag',
      'cutter:counter',
    ],
    storekeeper: [
      'cutter:workOrder:list',
      'cutter:workOrder:accept',
      'cutter:workOrder:start',
      'cutter:workOrder:perform',
      'cutter:workOrder:finish',
      'cutter:workOrder:flag',
      'cutter:count',
      'cutter:refill',
      'cutter:regrind',
      'cutter:workOrder:add',
      'cutter:workOrder:cancel',
    ],
  },
  times: { journals: [['workOrderEvent', 'at']], bookings: [['countLine', 'countedAt']] },
  hooks: {
    afterBook: reviewToolAlarms,
    beforeLateEntry: prepareCounts,
    missedByCount,
    planMerge: mergeInCrib,
    redate: shortenOrderCodes,
    beforeRemoveUser: requireNoOpenOrders,
    settleDisabledUser: settleLeaver,
  },
  restore,
  finders: cribFinders,
  foundFacts: [heldByFound, supplierOfReceipt],
  alarmReviews: [reviewLoans],
  numbering: [
    { key: 'workOrder', sort: 30, column: ['workOrder', 'code'], segments: monthlySerial('GD', 4) },
    { key: 'stockCount', sort: 40, column: ['stockCount', 'code'], segments: monthlySerial('PD', 3) },
  ],
  pairedGrants: {
    worker: [
      'cutter:counter:view',
      'cutter:tool:take',
      'cutter:tool:return',
      'cutter:tool:park',
      'cutter:tool:takeAgain',
    ],
  },
  references: [
    { table: 'stockCount', column: 'creatorId', to: 'user' },
    { table: 'approvalRequest', column: 'requesterId', to: 'user' },
  ],
};
