import * as z from 'zod';
import { products, productNames, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, instant, money, optionalId, price, rowId, rule, whole } from '../core/api/values';
import { lookups } from '../system/lookups';

const { route, resource } = contractsOf('limit');
const { list, exportOf } = contractsOf('limitLog');

export const limitKinds = choices('limit.kind', { allowance: 'blue', period: 'purple', oldForNew: 'cyan' });
export const limitEffects = choices('limit.effect', { warn: 'gold', stop: 'red' });
export const limitMeasures = choices('limit.measure', { piecesEach: 'default', pieces: 'default', money: 'default' });
export const limitPeriods = choices('limit.period', {
  shift: 'default',
  day: 'default',
  week: 'default',
  month: 'default',
});
const limitOutcomes = choices('limitLog.outcome', {
  warned: 'gold',
  stopped: 'red',
  allowed: 'cyan',
  overridden: 'blue',
  afterTheFact: 'orange',
});
export type LimitKind = ValueOf<typeof limitKinds>;
export type LimitPeriod = ValueOf<typeof limitPeriods>;
export type LimitOutcome = ValueOf<typeof limitOutcomes>;

/** The percentage that a ready allowance adds to an order's need. */
export const usualMargin = 20;
/** How far back a rule is tried on the takes that were made. */
export const trialDays = 30;

const required = (field: string) => rule('input.required', { field });

/** Fields that belong to another kind are dropped. */
export const limitForm = z
  .object({
    kind: limitKinds.schema,
    effect: limitEffects.schema.default('warn'),
    enabled: flag.default(1),
    /** With neither, it covers all products. A category includes those below it. */
    categoryId: optionalId,
    productId: optionalId,
    /** With neither, it holds for everyone. An organization includes those below it. */
    userId: optionalId,
    orgId: optionalId,
    /** The organization's people share one amount for the period. */
    together: flag.nullish(),
    /** Of an allowance: the percentage on top of the order's need. */
    margin: whole(0, 1000).nullish(),
    measure: limitMeasures.schema.nullish(),
    period: limitPeriods.schema.nullish(),
    pieces: whole().nullish(),
    money: price.nullish(),
    /** Of old for new: cheaper products are not covered. */
    fromPrice: price.nullish(),
  })
  .refine((form) => !form.categoryId || !form.productId, rule('limit.error.categoryOrProduct', { field: 'productId' }))
  .refine((form) => !form.orgId || !form.userId, rule('limit.error.teamOrPerson', { field: 'userId' }))
  .refine(({ kind, measure }) => kind !== 'period' || !!measure, required('measure'))
  .refine(({ kind, period }) => kind !== 'period' || !!period, required('period'))
  .refine((form) => form.kind !== 'period' || form.measure === 'money' || form.pieces != null, required('pieces'))
  .refine((form) => form.kind !== 'period' || form.measure !== 'money' || form.money != null, required('money'));
export type LimitForm = z.output<typeof limitForm>;

const watches = ['limit', 'product', 'user'] as const;
const rules = resource({
  name: 'limit',
  base: '/cutter-tool/limit',
  permissions: 'cutter:limit',
  scope: 'organization',
  watches,
  row: z.object({
    id: rowId,
    kind: limitKinds.schema,
    effect: limitEffects.schema,
    enabled: flag,
    categoryId: rowId.nullable(),
    productId: rowId.nullable(),
    userId: rowId.nullable(),
    orgId: rowId.nullable(),
    together: flag,
    margin: z.int().nullable(),
    measure: limitMeasures.schema.nullable(),
    period: limitPeriods.schema.nullable(),
    pieces: z.int().nullable(),
    money: money.nullable(),
    fromPrice: money.nullable(),
    sentence: z.string(),
    version: z.int(),
  }),
  form: limitForm,
  columns: (col) => [
    col.choice('kind', limitKinds, { width: 150 }),
    col.text('sentence', { computed: true, width: 560 }),
    col.choice('effect', limitEffects, { width: 100 }),
    col.flag('enabled'),
  ],
});

const preview = {
  method: 'GET',
  permission: ['cutter:limit:add', 'cutter:limit:edit'],
  scope: 'organization',
  internal: true,
  input: limitForm,
} as const;

export const limits = {
  ...rules,
  /** A rule that is not saved yet, in words. */
  say: route({ ...preview, path: '/cutter-tool/limit/sentence', output: z.object({ sentence: z.string() }) }),
  /** How many of the recent takes it covers, and how many of those went beyond it. */
  trial: route({
    ...preview,
    path: '/cutter-tool/limit/trial',
    output: z.object({ covered: z.int(), caught: z.int() }),
  }),
};

const entries = list({
  name: 'limitLog',
  path: '/cutter-tool/limit-log/list',
  permission: 'cutter:limitLog:list',
  scope: 'organization',
  watches: ['limitLog'],
  row: z.object({
    id: rowId,
    at: instant,
    outcome: limitOutcomes.schema,
    kind: limitKinds.schema,
    /** The rule may have been changed or deleted since. `rule` is what it said then. */
    ruleId: rowId,
    rule: z.string(),
    figures: z.string(),
    holderId: rowId,
    holderName: z.string(),
    orgId: rowId,
    orgName: z.string(),
    productId: rowId,
    ...productNames,
    quantity: z.int(),
    /** Null while nothing is booked. */
    movementId: rowId.nullable(),
    actorName: z.string(),
    foremanId: rowId.nullable(),
    foremanName: z.string(),
    reason: z.string(),
    /** A stop that is recent enough to be overridden, of someone other than the caller. */
    overridable: flag,
  }),
  filters: { ruleId: rowId },
  columns: (col) => [
    col.time('at', { search: true, width: 160 }),
    col.choice('outcome', limitOutcomes, { search: true, width: 130 }),
    col.text('holderName', { search: true, width: 84, pick: { field: 'holderId', from: lookups.users } }),
    col.text('productName', { search: true, width: 100, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { width: 100 }),
    col.number('quantity', { width: 64 }),
    col.text('figures', { computed: true, width: 250 }),
    col.text('rule', { computed: true, hidden: true, width: 320 }),
    col.text('foremanName', {
      search: true,
      width: 120,
      below: 'reason',
      pick: { field: 'foremanId', from: lookups.users },
    }),
    col.text('reason', { hidden: true, width: 200 }),
    col.choice('kind', limitKinds, { search: true, hidden: true, width: 150 }),
    col.text('orgName', { search: true, hidden: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('actorName', { hidden: true }),
  ],
});

export const limitLog = { list: entries, export: exportOf(entries, 'cutter:limitLog:export') };
