import type { Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import { anyConsignment } from '@server/stock/lookups';
import { page } from '@server/system/declarations';
import { monthlySerial } from '@server/system/numbering/built-in-rules';
import { consignmentEndpoints } from './consignment/list';
import { minimumEndpoints } from './levels/minimums';
import { slotSizeEndpoints } from './levels/slot-sizes';
import { reviewDeliveries } from './orders/alarms';
import { orderEndpoints } from './orders/endpoints';
import { orderFinder } from './orders/find';
import { mergeInOrders } from './orders/merge';
import { awaitedDeliveries, piecesOnOrder } from './orders/on-order';
import { orderWithTax, pricesOrdered } from './orders/prices';
import { lostOrders } from './orders/restore';
import { anySupplier, receiptListEndpoints } from './receipts/list';
import { followVoid } from './receipts/order-figures';
import { beforeDelivery, ordersAwaiting, receivingEndpoints } from './receipts/receiving';
import { beforeSendBack, returnEndpoints } from './receipts/returns';
import { lostDecisions, statementEndpoints } from './statements/endpoints';
import { earliestOutsourcing, freezeStatements, thawStatements } from './statements/freezing';
import { anyTake, stillEndpoints } from './still/still-stock';
import { portalEndpoints, portalMenu, supplierGrants } from './portal/declarations';
import { proposalEndpoints } from './proposal/endpoints';

const names = {
  permissions: {
    'cutter:purchase': ['list', 'export'],
    'cutter:consignment': ['list', 'export'],
    'cutter:portal': ['list', 'export'],
    'cutter:purchaseOrder': ['list', 'export', 'add', 'edit', 'decide'],
    'cutter:supplierStatement': ['list', 'export', 'decide'],
  },
  topics: ['purchaseOrder', 'supplierStatement'],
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
  endpoints: [
    ...proposalEndpoints,
    ...portalEndpoints,
    ...orderEndpoints,
    ...receivingEndpoints,
    ...returnEndpoints,
    ...receiptListEndpoints,
    ...statementEndpoints,
    ...consignmentEndpoints,
    ...stillEndpoints,
    ...minimumEndpoints,
    ...slotSizeEndpoints,
  ],
  menu: [
    page('purchase', ['buying', 10], '/stock/purchase', 'crib/purchase/index', 'cutter:purchase:list'),
    ...portalMenu,
    page('receipts', ['buying', 40], '/stock/receipts', 'purchasing/receipts/index', 'cutter:movement:list', {
      listedIf: anySupplier,
    }),
    page(
      'purchaseOrders',
      ['buying', 30],
      '/stock/purchaseOrders',
      'purchasing/orders/index',
      'cutter:purchaseOrder:list',
      { listedIf: anySupplier },
    ),
    page(
      'supplierStatements',
      ['buying', 60],
      '/stock/supplierStatements',
      'purchasing/statements/index',
      'cutter:supplierStatement:list',
      { listedIf: anySupplier },
    ),
    page(
      'consignment',
      ['buying', 50],
      '/stock/consignment',
      'purchasing/consignment/index',
      'cutter:consignment:list',
      { listedIf: anyConsignment },
    ),
    page('stillStock', ['buying', 70], '/stock/still', 'purchasing/still/index', 'cutter:inventory:list', {
      listedIf: anyTake,
    }),
    page('betterLevels', ['buying', 80], '/stock/levels', 'purchasing/levels/index', 'cutter:purchase:list', {
      listedIf: anyTake,
    }),
  ],
  finders: [orderFinder],
  grants: {
    supervisor: ['cutter:purchase', 'cutter:consignment', 'cutter:purchaseOrder', 'cutter:supplierStatement'],
    attendant: ['cutter:purchase', 'cutter:consignment', ...buyer, 'cutter:supplierStatement'],
    storekeeper: ['cutter:purchase', 'cutter:consignment', ...buyer, 'cutter:supplierStatement'],
  },
  alarmReviews: [reviewDeliveries],
  alarmDeciders: { orderToApprove: 'cutter:purchaseOrder:decide' },
  numbering: [{ key: 'purchaseOrder', sort: 90, column: ['purchaseOrder', 'code'], segments: monthlySerial('CG', 4) }],
  hooks: {
    planMerge: mergeInOrders,
    piecesOnOrder,
    awaitedDeliveries,
    pricesPaid: pricesOrdered,
    taxBasisHeldBy: orderWithTax,
    afterBook: followVoid,
    beforeDelivery,
    ordersAwaiting,
    beforeSendBack,
    storeMonths: freezeStatements,
    dropMonth: thawStatements,
    earliestPosting: earliestOutsourcing,
  },
  restore: { sort: 80, records: [lostOrders], bookings: [lostDecisions] },
  times: { journals: [['purchaseOrderEvent', 'at']] },
  pairedGrants: { supplier: supplierGrants },
};
