import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import type { Route } from '../core/api/route';
import { flag, instant, optionalId, optionalText, rowId, rule, text, whole } from '../core/api/values';

export const segmentKinds = choices('numberSegment.kind', {
  text: 'default',
  date: 'cyan',
  input: 'purple',
  serial: 'blue',
});

export const resetPeriods = choices('numberSegment.reset', {
  never: 'default',
  year: 'green',
  month: 'green',
  day: 'green',
});

export const dateTokens = /yyyy|yy|MM|dd/g;

/** The widest that a serial can be set, and the room that every rule must leave it to grow into. */
export const serialDigits = 12;

const at = <R extends Route>(route: R, path: string): R => ({ ...route, path });

/** What labels, scanners and addresses all carry safely. */
const isCodeText = (value: string) => /^[\p{L}\p{N}_./#-]*$/u.test(value);
const isDateFormat = (value: string) =>
  value.search(dateTokens) >= 0 && /^[_./-]*$/.test(value.replace(dateTokens, ''));

const numberRequest = z.object({
  ruleKey: text(50),
  input: optionalText(30).refine(isCodeText, rule('numbering.error.characters')),
});

const { resource, route } = contractsOf('numbering');

const rules = resource({
  name: 'numbering',
  base: '/system/syscode',
  permissions: 'system:syscode',
  scope: 'factory',
  watches: ['numbering'],
  row: z.object({
    id: rowId,
    ruleKey: z.string(),
    name: z.string(),
    builtIn: flag,
    nextNumber: z.string(),
    /** The names of the other rules that could give the same numbers. */
    overlaps: z.string(),
    remark: z.string(),
    createTime: instant,
    version: z.int(),
  }),
  /** Of a built-in rule, only the remark is saved. */
  form: z.object({
    ruleKey: text(50).refine((key) => /^[a-z][\w-]*$/i.test(key), rule('numbering.error.keyFormat')),
    name: text(100),
    remark: optionalText(500),
  }),
  filters: { id: rowId },
  columns: (col) => [
    col.text('name', { search: true, width: 200 }),
    col.text('ruleKey', { search: true, width: 160 }),
    col.text('nextNumber', { computed: true, width: 220 }),
    col.text('overlaps', { computed: true, hidden: true }),
    col.flag('builtIn'),
    col.text('remark', { width: 220 }),
    col.time('createTime', { hidden: true }),
  ],
});

/** Uses nothing up. The number is in `data`, and also in `msg`, where RuoYi puts a text. */
const autoDh = route({
  method: 'GET',
  path: '/system/syscodedetl/autoDh/:ruleKey/:input',
  permission: 'signedIn',
  scope: 'factory',
  reply: 'top',
  input: numberRequest,
  output: z.object({ msg: z.string(), data: z.string() }),
});

export const numberRules = {
  ...rules,
  get: at(rules.get, '/system/syscode/getCode/:id'),
  add: at(rules.add, '/system/syscode/addCode'),
  edit: at(rules.edit, '/system/syscode/updateCode'),
  remove: at(rules.remove, '/system/syscode/delCode/:ids'),
  preview: autoDh,
  previewWithoutInput: at(autoDh, '/system/syscodedetl/autoDh/:ruleKey'),
  /** Gives an outside program the next number of an added rule, for good. */
  assign: route({
    method: 'POST',
    path: '/system/syscode/assign',
    permission: 'system:syscode:assign',
    scope: 'factory',
    log: 'generate',
    input: numberRequest,
    output: z.object({ number: z.string() }),
  }),
};

const orElse = <Schema extends z.ZodType>(schema: Schema, initial: NonNullable<z.output<Schema>>) =>
  schema.nullish().transform((value) => value ?? initial);

const segmentForm = z
  .object({
    ruleId: rowId,
    /** The position, from 1. Without one, a new segment goes before the serial and an edited one stays. */
    sort: whole(1, 99).nullish(),
    kind: segmentKinds.schema,
    value: optionalText(30),
    start: orElse(whole(0, 999_999_999), 1),
    step: orElse(whole(1, 1000), 1),
    width: orElse(whole(1, 30), 4),
    reset: orElse(resetPeriods.schema, 'never'),
  })
  .refine(({ kind, value }) => kind !== 'text' || value !== '', rule('input.required', { field: 'value' }))
  .refine(
    ({ kind, value }) => kind !== 'text' || isCodeText(value),
    rule('numbering.error.characters', { field: 'value' }),
  )
  .refine(
    ({ kind, value }) => kind !== 'date' || isDateFormat(value),
    rule('numberSegment.error.dateFormat', { field: 'value' }),
  )
  .refine(
    ({ kind, width }) => kind !== 'serial' || width <= serialDigits,
    rule('input.tooBig', { field: 'width', params: { limit: serialDigits } }),
  );

const segmentContracts = contractsOf('numberSegment');

const segments = segmentContracts.resource({
  name: 'numberSegment',
  base: '/system/syscodedetl',
  permissions: 'system:syscode',
  scope: 'factory',
  watches: ['numbering'],
  /** What does not apply to a segment's kind is null. */
  row: z.object({
    id: rowId,
    ruleId: rowId,
    ruleKey: z.string(),
    sort: z.int(),
    kind: segmentKinds.schema,
    value: z.string(),
    start: z.int().nullable(),
    step: z.int().nullable(),
    width: z.int().nullable(),
    reset: resetPeriods.schema.nullable(),
    version: z.int(),
  }),
  form: segmentForm,
  filters: { ruleId: rowId },
  columns: (col) => [
    col.text('ruleKey', { hidden: true }),
    col.number('sort'),
    col.choice('kind', segmentKinds),
    col.text('value', { width: 200 }),
    col.number('start'),
    col.number('step'),
    col.number('width'),
    col.choice('reset', resetPeriods),
  ],
});

export const numberSegments = {
  ...segments,
  get: at(segments.get, '/system/syscodedetl/getCodeDetl/:id'),
  add: at(segments.add, '/system/syscodedetl/addCodeDetl'),
  edit: at(segments.edit, '/system/syscodedetl/updateCodeDetl'),
  remove: at(segments.remove, '/system/syscodedetl/delCodeDetl/:ids'),
  /** The next number if this segment were saved, or the refusal that saving it would get. */
  preview: segmentContracts.route({
    method: 'GET',
    path: '/system/syscodedetl/preview',
    permission: ['system:syscode:add', 'system:syscode:edit'],
    scope: 'factory',
    input: segmentForm.safeExtend({ id: optionalId }),
    output: z.string(),
  }),
};
