import { expect, test } from 'vitest';
import * as z from 'zod';
import type { Route } from '@shared/core/api/route';
import { describeApi } from '@server/core/http/openapi';
import { breakingChanges, describeToday, type Description } from '../fixtures/description';
import { storedDescription } from '../fixtures/stored';

/** Each has its upgrade step in the changelog. */
const intended = [
  'GET /produce/output/summary/totals answer.data.yield may now be null',
  ...[
    'GET /produce/prdPlan/list answer.rows.[]',
    'GET /produce/prdPlan/{id} answer.data',
    'GET /produce/prdPlan/timeline answer.data.machines.[].plans.[]',
    'GET /produce/prdPlan/mine answer.data.[]',
    'GET /produce/prdPlan/sheet/{id} answer.data.plans.[]',
  ].flatMap((plan) => [`${plan}.operatorId may now be null`, `${plan}.operatorName may now be null`]),
  'GET /produce/prdPlan/sheet/{id} answer.data.steps.[].usual.operatorId may now be null',
  'GET /produce/prdOrder/{id} answer.data.steps.[].plans.[].operatorName may now be null',
  'GET /produce/prdAnalyse/machines answer.data.[].job.operatorName may now be null',
  'GET /kanban/wall answer.data.production.machines.[].job.operatorName may now be null',
  ...['planId', 'machineId', 'operatorId'].map((id) => `GET /produce/output/list answer.rows.[].${id} may now be null`),
];

test('no route, field or cabinet message of the stored description is removed or narrowed', () => {
  expect(breakingChanges(storedDescription(), describeToday()).filter((one) => !intended.includes(one))).toEqual([]);
});

/** New routes that other programs may rely on. Once released, they can never be removed or narrowed. */
const promised = [
  'delete /cutter-tool/bin/{ids}',
  'get /cutter-tool/bin/list',
  'get /cutter-tool/bin/{id}',
  'post /cutter-tool/bin',
  'post /cutter-tool/bin/export',
  'put /cutter-tool/bin',
  'put /cutter-tool/bin/place',
  'delete /cutter-tool/machineGroup/{ids}',
  'get /cutter-tool/machineGroup/list',
  'get /cutter-tool/machineGroup/{id}',
  'post /cutter-tool/machineGroup',
  'post /cutter-tool/machineGroup/export',
  'put /cutter-tool/machineGroup',
  'delete /cutter-tool/limit/{ids}',
  'get /cutter-tool/limit/list',
  'get /cutter-tool/limit/{id}',
  'post /cutter-tool/limit',
  'post /cutter-tool/limit/export',
  'post /cutter-tool/limit/override',
  'put /cutter-tool/limit',
  'get /cutter-tool/receipt/list',
  'get /cutter-tool/receipt/totals',
  'post /cutter-tool/receipt/export',
  'get /cutter-tool/limit-log/list',
  'post /cutter-tool/limit-log/export',
  'post /produce/schedule/accept',
  'post /produce/schedule/preview',
  'post /produce/schedule/propose',
  'get /produce/part/{id}/tools',
  'put /produce/part/{id}/tools',
  'get /produce/prdOrder/{id}/toolNeed',
  'get /produce/toolList/list',
  'post /produce/toolList/export',
  'post /produce/toolList/import',
  'post /produce/toolList/import-template',
  'delete /cutter-tool/supplier/{ids}',
  'get /cutter-tool/supplier/list',
  'get /cutter-tool/supplier/{id}',
  'post /cutter-tool/supplier',
  'post /cutter-tool/supplier/export',
  'put /cutter-tool/supplier',
  'get /cutter-tool/supplier-price/list',
  'post /cutter-tool/supplier-price',
  'post /cutter-tool/supplier-price/export',
  'post /cutter-tool/supplier-price/import',
  'post /cutter-tool/supplier-price/import-template',
  'get /cutter-tool/tax-basis',
  'put /cutter-tool/tax-basis',
  'get /cutter-tool/purchase-order/{id}',
  'post /cutter-tool/purchase-order',
  'delete /cutter-tool/downtime/{ids}',
  'get /cutter-tool/downtime/list',
  'get /cutter-tool/downtime/{id}',
  'post /cutter-tool/downtime',
  'post /cutter-tool/downtime/export',
  'post /cutter-tool/downtime/{id}/end',
  'put /cutter-tool/downtime',
  'get /cutter-tool/month/list',
  'get /system/clock',
  'post /cutter-tool/month/close',
  'post /cutter-tool/month/export',
  'post /cutter-tool/month/reopen',
  'post /produce/output/{id}/correct',
  'post /produce/prdOrder/{id}/change',
];

const publicRoutes = ({ paths }: Description) =>
  Object.entries(paths).flatMap(([path, methods]) => Object.keys(methods).map((method) => `${method} ${path}`));

test('a new route is internal unless it is promised, and a released one stays public', () => {
  const expected = new Set([...publicRoutes(storedDescription()), ...promised]);
  expect(publicRoutes(describeToday()).toSorted()).toEqual([...expected].toSorted());
});

const input = z.object({
  name: z.string().min(1).max(50),
  size: z.number().min(0).max(9).nullish(),
  kind: z.enum(['a', 'b']),
  lines: z.array(z.object({ id: z.int() })).max(10),
});
const row = z.object({ id: z.int(), state: z.enum(['on', 'off']), note: z.string().nullable() });
const rowsOf = (one: z.ZodType) => ({ output: z.array(one) });
const taking = (fields: z.ZodRawShape) => ({ input: input.extend(fields) });

function described(change: Partial<Route> = {}): Description {
  const route = { area: 'brand', method: 'POST', path: '/x', permission: 'public', scope: 'factory' } as const;
  const { paths } = describeApi([{ ...route, input, ...rowsOf(row), ...change }], '');
  return JSON.parse(JSON.stringify({ paths, cabinet: {} }));
}

test.each<[string, Partial<Route>]>([
  ['was removed', { path: '/y' }],
  ['was removed', { method: 'PUT' }],
  ['now needs a sign-in', { permission: 'signedIn' }],
  ['body is no longer application/json', { body: 'form' }],
  ['body.size was removed', { input: input.omit({ size: true }) }],
  ['body.more is now required', taking({ more: z.string() })],
  ['body.size is now required', taking({ size: z.number().min(0).max(9).nullable() })],
  ['body.size no longer takes null', taking({ size: z.number().min(0).max(9).optional() })],
  ['body.size no longer takes number', taking({ size: z.int().min(0).max(9).nullish() })],
  ['body.size has a tighter minimum', taking({ size: z.number().min(1).max(9).nullish() })],
  ['body.size has a tighter maximum', taking({ size: z.number().min(0).max(8).nullish() })],
  ['body.name has a tighter minLength', taking({ name: input.shape.name.min(2) })],
  ['body.name has a tighter maxLength', taking({ name: input.shape.name.max(49) })],
  ['body.name has a tighter pattern', taking({ name: input.shape.name.regex(/a/) })],
  ['body.name no longer takes other values', taking({ name: z.enum(['a']) })],
  ['body.kind no longer takes b', taking({ kind: z.literal('a') })],
  ['body.lines has a tighter maxItems', taking({ lines: input.shape.lines.max(9) })],
  ['body.lines.[].id no longer takes integer', taking({ lines: z.array(z.object({ id: z.string() })) })],
  ['answer.data.[].note was removed', rowsOf(row.omit({ note: true }))],
  ['answer.data.[].id is now optional', rowsOf(row.partial({ id: true }))],
  ['answer.data.[].id may now be null', rowsOf(row.extend({ id: z.int().nullable() }))],
  ['answer.data.[].id may now be string', rowsOf(row.extend({ id: z.string() }))],
  ['answer.data.[].id may now be number', rowsOf(row.extend({ id: z.number() }))],
  ['answer.data.[].id may now be anything', rowsOf(row.extend({ id: z.unknown() }))],
  ['answer is no longer application/json', { reply: 'file' }],
])('the comparison finds that POST /x %s', (finding, change) => {
  expect(breakingChanges(described(), described(change))).toEqual([`POST /x ${finding}`]);
});

test('the comparison finds a narrowed query, and a cabinet event that is gone', () => {
  const [before, now] = [described({ method: 'GET' }), described({ method: 'GET', ...taking({ more: z.int() }) })];
  const today = describeToday();
  const fewer = structuredClone(today);
  fewer.cabinet.cabinetEvent.oneOf?.splice(1, 1);

  expect(breakingChanges(before, now)).toEqual(['GET /x request.query.more is now required']);
  expect(breakingChanges(today, fewer)).toContain('cabinet cabinetEvent.type no longer takes return');
});

test('an input may be widened, and an output may gain fields and values or stop being null', () => {
  const wider = taking({ name: z.string().nullish(), kind: z.enum(['a', 'b', 'c']), more: z.int().optional() });
  const richer = rowsOf(row.extend({ state: z.enum(['on', 'off', 'idle']), note: z.string(), more: z.int() }));

  expect(breakingChanges(described(), described({ ...wider, ...richer }))).toEqual([]);
});
