import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { instant, nothing, optionalText, rowId, rule, text } from '../core/api/values';

const { resource, route } = contractsOf('parameter');

const parameterOrigins = choices('parameter.origin', { Y: 'blue', N: 'default' });

export const valueTypes = choices('parameter.type', {
  text: 'default',
  number: 'default',
  flag: 'default',
  address: 'default',
  timeZone: 'default',
  pattern: 'default',
});

const clearCache = (path: string) =>
  route({
    method: 'DELETE',
    path,
    permission: 'system:config:remove',
    scope: 'factory',
    log: 'clear',
    input: nothing,
    output: z.void(),
  });

export const configuration = {
  ...resource({
    name: 'parameter',
    base: '/system/config',
    permissions: 'system:config',
    scope: 'factory',
    watches: ['parameter'],
    rowKey: 'configId',
    row: z.object({
      configId: rowId,
      configName: z.string(),
      configKey: z.string(),
      configValue: z.string(),
      configType: parameterOrigins.schema,
      valueType: valueTypes.schema,
      /** Null for an added parameter. */
      defaultValue: z.string().nullable(),
      remark: z.string(),
      createTime: instant,
      version: z.int(),
    }),
    /** Of a built-in parameter, only the value is saved. */
    form: z.object({
      configName: text(100),
      configKey: text(100).refine((key) => /^\w[\w.:-]*$/.test(key), rule('parameter.error.keyFormat')),
      configValue: optionalText(500),
      valueType: valueTypes.schema.nullish(),
      remark: optionalText(500),
    }),
    columns: (col) => [
      col.text('configName', { search: true, width: 210 }),
      col.text('configKey', { search: true, width: 215 }),
      col.text('configValue', { width: 150 }),
      col.choice('valueType', valueTypes, { hidden: true }),
      col.choice('configType', parameterOrigins, { search: true, width: 90 }),
      col.text('remark', { width: 260 }),
      col.time('createTime', { search: true, hidden: true }),
    ],
  }),
  /** Empty for a key that does not exist. */
  byKey: route({
    method: 'GET',
    path: '/system/config/configKey/:configKey',
    permission: 'signedIn',
    scope: 'factory',
    watches: ['parameter'],
    reply: 'msg',
    input: z.object({ configKey: text(100) }),
    output: z.string(),
  }),
  clearCache: clearCache('/system/config/clearCache'),
  refreshCache: clearCache('/system/config/refreshCache'),
};
