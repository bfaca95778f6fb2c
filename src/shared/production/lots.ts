import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { rowId, rowIds, searchText } from '../core/api/values';
import { priorities } from './flow';
import { productionLookups } from './lookups';
import { bookingRow, lotRow } from './lot-rows';

const { list, route } = contractsOf('lot');
const [quality, stockIn, goods] = [contractsOf('quality'), contractsOf('stockIn'), contractsOf('goods')];

const qualityKinds = choices('lot.kind', { inspect: 'purple', reworked: 'orange' });

const common = { scope: 'organization', watches: ['production'] } as const;
const byPart = { search: true, width: 130, pick: { field: 'partId', from: productionLookups.parts } };
/** The picker offers open orders, and only those have queues. The other lists take `orderId` as a filter of their own. */
const byOpenOrder = { search: true, width: 130, pick: { field: 'orderId', from: productionLookups.orders } };
const searched = (width: number) => ({ search: true, width });
const narrow = { width: 72 };
const hidden = { hidden: true };

const toInspect = list({
  ...common,
  name: 'lotToInspect',
  title: 'quality.toInspect',
  path: '/produce/quality/pending',
  permission: 'production:addQuality:list',
  row: lotRow,
  columns: (col) => [
    col.text('lotCode', searched(150)),
    col.text('partName', byPart),
    col.text('orderCode', byOpenOrder),
    col.number('awaiting', narrow),
    col.number('reported', narrow),
    col.choice('priority', priorities, searched(80)),
    col.date('dueDate', { width: 104 }),
    col.text('machineName', searched(140)),
    col.text('operatorName', hidden),
    col.time('madeAt', hidden),
    col.text('drawingNumber', hidden),
    col.text('customer', hidden),
  ],
});

const inRework = list({
  ...common,
  name: 'lotInRework',
  title: 'quality.inRework',
  path: '/produce/quality/rework',
  permission: 'production:addQuality:list',
  row: lotRow.extend({ defects: z.string() }),
  columns: (col) => [
    col.text('lotCode', searched(150)),
    col.text('partName', byPart),
    col.text('orderCode', byOpenOrder),
    col.number('rework', narrow),
    col.text('defects', { computed: true, width: 190 }),
    col.date('dueDate', { width: 104 }),
    col.text('machineName', searched(140)),
    col.text('operatorName', hidden),
    col.choice('priority', priorities, hidden),
    col.text('drawingNumber', hidden),
  ],
});

const toStockIn = list({
  ...common,
  name: 'lotToStockIn',
  title: 'stockIn.toStockIn',
  path: '/produce/stock/pending',
  permission: 'production:addStock:list',
  row: lotRow.extend({ lastLocation: z.string() }),
  columns: (col) => [
    col.text('lotCode', searched(150)),
    col.text('partName', byPart),
    col.text('orderCode', byOpenOrder),
    col.number('toStock', narrow),
    col.number('accepted', hidden),
    col.number('stocked', narrow),
    col.text('lastLocation', { computed: true, width: 100 }),
    col.text('customer', searched(130)),
    col.date('dueDate', { width: 104 }),
    col.choice('priority', priorities, hidden),
    col.text('drawingNumber', hidden),
  ],
});

/** What is in stock, and whatever else is on hold, so that no hold is forgotten. */
const finished = list({
  ...common,
  name: 'finishedGoods',
  title: 'goods.title',
  path: '/produce/goods/list',
  permission: 'production:goods:list',
  row: lotRow,
  filters: { orderId: rowId },
  columns: (col) => [
    col.text('lotCode', searched(150)),
    col.text('partName', byPart),
    col.text('customer', searched(130)),
    col.number('inStock', narrow),
    col.number('shipped', hidden),
    col.text('locations', searched(110)),
    col.text('orderCode', searched(130)),
    col.text('holdReason', { width: 120 }),
    col.flag('held', { search: true, hidden: true }),
    col.number('stocked', hidden),
    col.text('drawingNumber', hidden),
    col.time('madeAt', hidden),
  ],
});

const history = {
  ...common,
  row: bookingRow,
  filters: { orderId: rowId, lotId: rowId, defectId: rowId, lotCode: searchText, orderCode: searchText },
};

const inspections = list({
  ...history,
  name: 'inspection',
  title: 'quality.history',
  path: '/produce/quality/list',
  permission: 'production:addQuality:list',
  columns: (col) => [
    col.time('bookedAt', searched(160)),
    col.text('lotCode', searched(120)),
    col.text('partName', { ...byPart, width: 110 }),
    col.choice('kind', qualityKinds, searched(84)),
    col.number('quantity', narrow),
    col.number('accepted', { ...narrow, unsorted: true }),
    col.number('rework', { ...narrow, unsorted: true }),
    col.number('rejected', { ...narrow, unsorted: true }),
    col.text('defects', {
      computed: true,
      search: true,
      width: 110,
      pick: { field: 'defectId', from: productionLookups.defects },
    }),
    col.text('actorName', searched(80)),
    col.text('orderCode', { search: true, hidden: true }),
    col.text('note', hidden),
    col.flag('voided', { search: true, hidden: true }),
    col.text('voidReason', hidden),
  ],
});

const stockIns = list({
  ...history,
  name: 'goodsStockIn',
  title: 'stockIn.history',
  path: '/produce/stock/list',
  permission: 'production:addStock:list',
  columns: (col) => [
    col.time('bookedAt', searched(160)),
    col.text('lotCode', searched(120)),
    col.text('partName', byPart),
    col.text('orderCode', searched(130)),
    col.number('quantity', narrow),
    col.text('location', searched(100)),
    col.text('actorName', searched(90)),
    col.text('note', { width: 140 }),
    col.flag('voided', { search: true, hidden: true }),
    col.text('voidReason', hidden),
  ],
});

const shipments = list({
  ...history,
  name: 'shipment',
  title: 'goods.history',
  path: '/produce/goods/shipment/list',
  permission: 'production:goods:list',
  columns: (col) => [
    col.time('bookedAt', searched(160)),
    col.text('deliveryNote', searched(130)),
    col.text('customer', searched(140)),
    col.text('lotCode', searched(120)),
    col.text('partName', byPart),
    col.number('quantity', narrow),
    col.text('orderCode', searched(130)),
    col.text('actorName', searched(90)),
    col.text('note', hidden),
    col.flag('voided', { search: true, hidden: true }),
    col.text('voidReason', hidden),
  ],
});

export const lots = {
  toInspect,
  inRework,
  inspections,
  toStockIn,
  stockIns,
  goods: finished,
  shipments,
  /** The lots as they are now, for a form that was refused because someone else was quicker. */
  current: route({
    ...common,
    method: 'GET',
    path: '/produce/lot/current',
    permission: [
      'production:addQuality:inspect',
      'production:addQuality:reworked',
      'production:addStock:stockIn',
      'production:goods:ship',
    ],
    input: z.object({ ids: rowIds }),
    output: z.array(lotRow),
  }),
  /** Where the lot's part was last put, or empty, and the locations used lately for any part. */
  locations: route({
    ...common,
    method: 'GET',
    path: '/produce/stock/locations',
    permission: 'production:addStock:stockIn',
    input: z.object({ lotId: rowId }),
    output: z.object({ last: z.string(), recent: z.array(z.string()) }),
  }),
};

export const lotExports = {
  toInspect: quality.exportOf(toInspect, 'production:addQuality:export'),
  inRework: quality.exportOf(inRework, 'production:addQuality:export'),
  inspections: quality.exportOf(inspections, 'production:addQuality:export'),
  toStockIn: stockIn.exportOf(toStockIn, 'production:addStock:export'),
  stockIns: stockIn.exportOf(stockIns, 'production:addStock:export'),
  goods: goods.exportOf(finished, 'production:goods:export'),
  shipments: goods.exportOf(shipments, 'production:goods:export'),
};
