import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { byId, date, instant, optionalText, rowId, rowIds, rule } from '../core/api/values';
import { calibrationResults, calibrationStates } from './calibration';
import { placeKinds, toolStatuses } from './tool-flow';

const { route, list, exportOf } = contractsOf('gauge');

const base = '/cutter-tool/gauge';

const gaugeRow = z.object({
  /** The piece's. */
  id: rowId,
  code: z.string(),
  ...namedProduct,
  calibrationMonths: z.int(),
  state: calibrationStates.schema,
  /** The state's place among them all, from 0 for the most urgent. */
  urgency: z.int(),
  calibratedOn: date.nullable(),
  dueOn: date.nullable(),
  certificate: z.string(),
  status: toolStatuses.schema,
  place: placeKinds.schema,
  placeId: rowId.nullable(),
  /** Who holds it, or where it lies. */
  placeName: z.string(),
});
export type GaugeRow = z.input<typeof gaugeRow>;

const rows = list({
  name: 'gauge',
  path: `${base}/list`,
  internal: true,
  permission: 'cutter:gauge:list',
  scope: 'organization',
  watches: ['stock', 'product'],
  row: gaugeRow,
  columns: (col) => [
    col.text('code', { search: true, width: 124 }),
    col.text('productName', { search: true, width: 130, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 130 }),
    col.choice('state', calibrationStates, { search: true, width: 124 }),
    col.date('dueOn', { width: 110 }),
    col.text('placeName', { width: 140 }),
    col.text('certificate', { width: 120 }),
    col.date('calibratedOn', { hidden: true }),
    col.number('calibrationMonths', { hidden: true }),
    col.choice('status', toolStatuses, { hidden: true }),
  ],
});

const calibrating = { method: 'POST', permission: 'cutter:gauge:calibrate', scope: 'organization' } as const;

/** The pieces of every product that has a calibration interval. */
export const gauges = {
  list: rows,
  export: exportOf(rows, 'cutter:gauge:export'),
  /** One gauge's calibrations, the latest first. */
  history: route({
    method: 'GET',
    path: `${base}/:id/calibrations`,
    internal: true,
    permission: 'cutter:gauge:list',
    scope: 'organization',
    watches: ['stock'],
    input: byId,
    output: z.array(
      z.object({
        id: rowId,
        calibratedOn: date,
        dueOn: date.nullable(),
        result: calibrationResults.schema,
        certificate: z.string(),
        note: z.string(),
        actorName: z.string(),
        recordedAt: instant,
        withdrawnBy: z.string().nullable(),
      }),
    ),
  }),
  calibrate: route({
    ...calibrating,
    path: `${base}/calibrate`,
    internal: true,
    input: z
      .object({
        toolIds: rowIds,
        calibratedOn: date,
        result: calibrationResults.schema,
        /** The last day on which it may be lent. By default, its product's interval later. A failed gauge has none. */
        dueOn: date.nullish(),
        certificate: optionalText(50),
        note: optionalText(200),
      })
      .refine(
        ({ calibratedOn, dueOn }) => !dueOn || dueOn > calibratedOn,
        rule('gauge.error.dueTooEarly', { field: 'dueOn' }),
      ),
    output: z.void(),
  }),
  /** Strikes out a calibration that was entered by mistake. It stays in the history. */
  withdraw: route({
    ...calibrating,
    path: `${base}/withdraw-calibration`,
    internal: true,
    input: byId,
    output: z.void(),
  }),
};
