import * as z from 'zod';
import { choices, enabledStatuses } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { anyText, enabledStatus, instant, nothing, orKept, rowId, rule, sortNumber, text } from '../core/api/values';

export const tagStyles = choices('dictionaryEntry.style', {
  default: 'default',
  primary: 'blue',
  success: 'green',
  info: 'cyan',
  warning: 'orange',
  danger: 'red',
});

export const defaultMarks = choices('dictionaryEntry.mark', { Y: 'green', N: 'default' });
const defaultMark = z.codec(defaultMarks.schema, z.number(), {
  decode: (mark) => Number(mark === 'Y'),
  encode: (isDefault) => (isDefault ? 'Y' : 'N'),
});

/** Beside `dictName` or `dictLabel`, which is in the caller's language. A translation that is not sent stays as it is. */
const names = { nameZh: z.string(), nameTw: z.string(), nameEn: z.string() };
const commonRow = { ...names, status: enabledStatus, remark: z.string(), createTime: instant, version: z.int() };
const commonForm = {
  nameZh: text(100).nullish(),
  nameTw: anyText(100).nullish(),
  nameEn: anyText(100).nullish(),
  status: orKept(enabledStatus),
  remark: orKept(anyText(500)),
};

const required = (field: string) => ({ ...rule('input.required', { field }), when: () => true });

const typeRow = z.object({ dictId: rowId, dictName: z.string(), dictType: z.string(), ...commonRow });
const types = contractsOf('dictionary');

const clearCache = (path: string) =>
  types.route({
    method: 'DELETE',
    path,
    permission: 'system:dict:remove',
    scope: 'factory',
    log: 'clear',
    input: nothing,
    output: z.void(),
  });

export const dictionaries = {
  ...types.resource({
    name: 'dictionary',
    base: '/system/dict/type',
    permissions: 'system:dict',
    scope: 'factory',
    watches: ['dictionary'],
    rowKey: 'dictId',
    row: typeRow,
    form: z
      .object({
        dictName: text(100).nullish(),
        dictType: text(100).refine((type) => /^[a-z][a-z0-9_]*$/.test(type), rule('dictionary.error.typeFormat')),
        ...commonForm,
      })
      .refine((form) => !!(form.dictName ?? form.nameZh), required('dictName'))
      .refine((form) => !!(form.dictName ?? form.nameZh), required('nameZh')),
    columns: (col) => [
      col.text('dictName', { search: true, width: 190 }),
      col.text('dictType', { search: true, width: 190 }),
      col.text('nameZh', { hidden: true }),
      col.text('nameTw', { hidden: true }),
      col.text('nameEn', { hidden: true }),
      col.choice('status', enabledStatuses, { search: true, width: 96 }),
      col.text('remark', { width: 220 }),
      col.time('createTime', { search: true }),
    ],
  }),
  all: types.route({
    method: 'GET',
    path: '/system/dict/type/optionselect',
    permission: 'signedIn',
    scope: 'factory',
    watches: ['dictionary'],
    input: nothing,
    output: z.array(typeRow),
  }),
  clearCache: clearCache('/system/dict/type/clearCache'),
  refreshCache: clearCache('/system/dict/type/refreshCache'),
};

export const dictionaryData = contractsOf('dictionaryEntry').resource({
  name: 'dictionaryEntry',
  base: '/system/dict/data',
  permissions: 'system:dict',
  scope: 'factory',
  watches: ['dictionary'],
  rowKey: 'dictCode',
  row: z.object({
    dictCode: rowId,
    dictType: z.string(),
    dictLabel: z.string(),
    dictValue: z.string(),
    dictSort: z.int(),
    listClass: z.string(),
    isDefault: defaultMark,
    ...commonRow,
  }),
  form: z
    .object({
      dictType: text(100),
      dictLabel: text(100).nullish(),
      dictValue: text(100),
      dictSort: orKept(sortNumber),
      listClass: orKept(z.enum(['', ...tagStyles.values]).transform((style) => style || 'default')),
      isDefault: orKept(defaultMark),
      ...commonForm,
    })
    .refine((form) => !!(form.dictLabel ?? form.nameZh), required('dictLabel'))
    .refine((form) => !!(form.dictLabel ?? form.nameZh), required('nameZh')),
  /** The whole type, not a part of it. */
  filters: { dictType: anyText(100) },
  columns: (col) => [
    col.text('dictType', { hidden: true }),
    col.text('dictLabel', { search: true, width: 220 }),
    col.text('dictValue', { width: 170 }),
    col.text('nameZh', { hidden: true }),
    col.text('nameTw', { hidden: true }),
    col.text('nameEn', { hidden: true }),
    col.number('dictSort'),
    col.choice('listClass', tagStyles, { hidden: true }),
    col.choice('isDefault', defaultMarks, { width: 96 }),
    col.choice('status', enabledStatuses, { search: true, width: 96 }),
    col.text('remark', { width: 220 }),
    col.time('createTime', { hidden: true }),
  ],
});

/** A dictionary's enabled entries, in order and in the caller's language: for any page that shows or offers its labels. */
export const dictionaryEntries = contractsOf('dictionaryEntry').route({
  method: 'GET',
  path: '/system/dict/data/type/:dictType',
  permission: 'signedIn',
  scope: 'factory',
  watches: ['dictionary'],
  input: z.object({ dictType: text(100) }),
  output: z.array(dictionaryData.get.output),
});
