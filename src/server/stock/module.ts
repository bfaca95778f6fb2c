import { resourceActions, type Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import type { Words } from '@server/system/alarms';
import { page } from '@server/system/declarations';
import { monthlySerial, serial } from '@server/system/numbering/built-in-rules';
import { bindingEndpoints } from './cabinets/binding';
import { bindingImportEndpoints } from './cabinets/binding-import';
import { cabinetOptionEndpoints } from './cabinets/cabinet-list';
import { cabinetEndpoints } from './cabinets/cabinets';
import { replenishmentImportEndpoints } from './cabinets/replenishment-import';
import { gridEndpoints, slotEndpoints } from './cabinets/slot-list';
import { fillEndpoints } from './fills/endpoints';
import { placeFinders, stockOfFound } from './find';
import { reviewGauges, reviewMovedGauges } from './gauges/alarms';
import { gaugeEndpoints } from './gauges/gauges';
import { pricesReceived } from './ledger/prices-paid';
import { reviewMinimums, sweepMinimums } from './ledger/minimums';
import { requireEmptyHanded } from './ledger/piles';
import { redateLedger } from './ledger/redate';
import { reviewCabinets } from './ledger/slot-alarms';
import { anyCabinet, stockLookupEndpoints } from './lookups';
import { mergeInStock, useOfProducts } from './merge';
import { dropFigures, earliestPosting, storeFigures } from './months/store-figures';
import { requireNothingStranded } from './product-changes';
import { productStockEndpoints } from './reports/product-stock';
import { statementEndpoints } from './reports/statement';
import { toolBoardEndpoints } from './reports/tool-board';
import { restore } from './restore';
import { stockCodes } from './scan-codes';
import { checkStock, stockCheckEndpoint } from './stock-check';
import { storesEndpoints } from './stores/endpoints';
import { productImportEndpoints } from './stores/product-sheet';

const names = {
  permissions: {
    'cutter:bin': resourceActions,
    'cutter:board': ['list', 'export'],
    'cutter:cabinet': [...resourceActions, 'link'],
    'cutter:gauge': ['list', 'export', 'calibrate'],
    'cutter:inventory': ['list', 'export'],
    'cutter:movement': ['list', 'export', 'void', 'backdate'],
    'cutter:plan': ['list', 'export', 'add', 'drop', 'import'],
    'cutter:slot': ['list', 'export', 'bind', 'changeStatus', 'open', 'print', 'import'],
    'cutter:statement': ['list', 'export', 'close', 'reopen'],
    'cutter:stock': ['verify'],
    'cutter:storeroom': resourceActions,
    'cutter:stores': ['list', 'export', 'receive', 'opening', 'transfer', 'sendBack'],
    'cutter:tool': ['take', 'return', 'park', 'takeAgain', 'load', 'reportWrong', 'lose', 'onBehalf'],
  },
  topics: ['bin', 'cabinet', 'stock', 'storeroom'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    stock: typeof names;
  }
}

declare module '@server/system/alarms' {
  interface AlarmFacts {
    lowStock: { product: string; onHand: number; threshold: number };
    belowMinimum: { inStock: number; minStock: number };
    returnFull: { held: number };
    /** The date is the due date, or that of a failed calibration. */
    calibrationDue: { product: string; state: Words; date: string; holder: Words };
    calibrationMissing: { quantity: number };
    wrongFill: { product: string };
    /** Found by the stock check, or a cabinet's event that could not be booked. */
    discrepancy: { found: number } | { event: Words; cause: Words };
  }
}

export const stock: Module = {
  ...names,
  endpoints: [
    ...bindingImportEndpoints,
    ...replenishmentImportEndpoints,
    ...bindingEndpoints,
    ...cabinetEndpoints,
    ...gridEndpoints,
    ...cabinetOptionEndpoints,
    stockCheckEndpoint,
    ...fillEndpoints,
    ...gaugeEndpoints,
    ...slotEndpoints,
    ...stockLookupEndpoints,
    ...productStockEndpoints,
    ...statementEndpoints,
    ...toolBoardEndpoints,
    ...storesEndpoints,
    ...productImportEndpoints,
  ],
  menu: [
    page('productStock', ['onHand', 10], '/stock/products', 'crib/productStock/index', 'cutter:inventory:list'),
    page('stores', ['onHand', 20], '/stock/stores', 'crib/stores/index', 'cutter:stores:list', {
      buttons: ['cutter:bin'],
    }),
    page('plans', ['refilling', 20], '/stock/plans', 'crib/plans/index', 'cutter:plan:list', { listedIf: anyCabinet }),
    page('stockCheck', ['books', 20], '/stock/check', 'crib/stockCheck/index', 'cutter:stock:verify'),
    page('toolBoard', ['onHand', 30], '/reports/toolBoard', 'crib/toolBoard/index', 'cutter:board:list'),
    page('statement', ['reports', 20], '/reports/statement', 'crib/statement/index', 'cutter:statement:list', {
      icon: 'book',
    }),
    page('cabinets', ['places', 20], '/catalogue/cabinets', 'crib/cabinets/index', 'cutter:cabinet:list'),
    page('storerooms', ['places', 10], '/catalogue/storerooms', 'crib/storerooms/index', 'cutter:storeroom:list'),
  ],
  startPages: [{ role: 'storekeeper', page: 'stores' }],
  grants: {
    supervisor: [
      'cutter:bin',
      'cutter:board',
      'cutter:gauge',
      'cutter:inventory',
      'cutter:plan',
      'cutter:slot',
      'cutter:stock',
      'cutter:stores',
      'cutter:tool',
      'cutter:cabinet',
      'cutter:movement',
      'cutter:statement',
      'cutter:storeroom',
    ],
    attendant: [
      'cutter:bin',
      'cutter:board',
      'cutter:gauge',
      'cutter:inventory',
      'cutter:plan',
      'cutter:slot',
      'cutter:stock',
      'cutter:stores',
      'cutter:tool',
      'cutter:cabinet:list',
      'cutter:cabinet:query',
      'cutter:movement:list',
      'cutter:movement:export',
      'cutter:movement:backdate',
    ],
    operator: [
      'cutter:slot:list',
      'cutter:tool:take',
      'cutter:tool:return',
      'cutter:tool:park',
      'cutter:tool:takeAgain',
      'cutter:tool:reportWrong',
      'cutter:tool:lose',
    ],
    planner: ['cutter:board'],
    storekeeper: [
      'cutter:bin',
      'cutter:inventory',
      'cutter:movement:list',
      'cutter:movement:export',
      'cutter:movement:backdate',
      'cutter:plan',
      'cutter:slot:list',
      'cutter:statement',
      'cutter:storeroom',
      'cutter:stores',
      'cutter:tool:load',
    ],
  },
  tasks: [{ name: 'checkStock', sort: 10, run: checkStock, permission: 'cutter:stock:verify', cron: '0 0 2 * * ?' }],
  times: { journals: [['movement', 'recordedAt']], upkeep: ['cabinet'] },
  hooks: {
    afterBook: reviewMovedGauges,
    beforeCommit: reviewMinimums,
    beforeProductEdit: requireNothingStranded,
    planMerge: mergeInStock,
    productUse: useOfProducts,
    pricesPaid: pricesReceived,
    earliestPosting,
    storeMonths: storeFigures,
    dropMonth: dropFigures,
    redate: redateLedger,
    beforeRemoveUser: requireEmptyHanded,
  },
  restore,
  alarmReviews: [reviewGauges, reviewCabinets, sweepMinimums],
  finders: placeFinders,
  foundFacts: [stockOfFound],
  scanCodes: stockCodes,
  numbering: [
    {
      key: 'tool',
      sort: 10,
      column: ['tool', 'code'],
      segments: monthlySerial('T', 5),
      maxLength: 64,
      scannedAs: 'tool',
    },
    { key: 'storeroomBin', sort: 200, column: ['bin', 'code'], segments: serial('BIN', 5), scannedAs: 'bin' },
  ],
  references: [
    { table: 'cabinet', column: 'orgId', to: 'org', refusal: 'org.error.hasCabinets', sort: -40 },
    { table: 'slot', column: 'orgId', to: 'org', refusal: 'org.error.hasSlots', sort: -30 },
    { table: 'storeroom', column: 'orgId', to: 'org', refusal: 'org.error.hasStorerooms', sort: -10 },
    { table: 'slot', column: 'occupantId', to: 'user', refusal: 'user.error.occupiesSlot', sort: 10 },
    { table: 'slot', column: 'productId', to: 'product', refusal: 'product.error.bound', sort: 10 },
    { table: 'movement', column: 'actorId', to: 'user', where: { actorKind: 'user' } },
    { table: 'movement', column: 'toPlaceId', to: 'slot', where: { toPlace: 'slot' } },
    { table: 'movement', column: 'toPlaceId', to: 'storeroom', where: { toPlace: 'storeroom' } },
    { table: 'monthStock', column: 'orgId', to: 'org' },
    { table: 'monthStock', column: 'toOrgId', to: 'org' },
  ],
};
