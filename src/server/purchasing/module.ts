import type { Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import { monthlySerial } from '@server/system/numbering/built-in-rules';
import { reviewDeliveries } from './orders/alarms';
import { orderEndpoints } from './orders/endpoints';
import { mergeInOrders } from './orders/merge';
import { lostOrders } from './orders/restore';

const names = {
  permissions: {
    'cutter:purchaseOrder': ['list', 'export', 'add', 'edit', 'decide'],
  },
  topics: ['purchaseOrder'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    purchasing: typeof names;
  }
}

const buyer = [
  'cutter:purchaseOrder:list',
  'cutter:purchaseOrder:export',
  'cutter:purchaseOrder:add',
  'cutter:purchaseOrder:edit',
] as const;

export const purchasing: Module = {
  ...names,
  endpoints: [...orderEndpoints],
  grants: {
    supervisor: ['cutter:purchaseOrder'],
    attendant: [...buyer],
    storekeeper: [...buyer],
  },
  alarmReviews: [reviewDeliveries],
  numbering: [{ key: 'purchaseOrder', sort: 90, column: ['purchaseOrder', 'code'], segments: monthlySerial('CG', 4) }],
  hooks: { planMerge: mergeInOrders },
  restore: { sort: 80, records: [lostOrders] },
  times: { journals: [['purchaseOrderEvent', 'at']] },
};
