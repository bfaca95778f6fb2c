import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, email, flag, optionalId, orEmpty, phone, rowId, rowIds, rule, text } from '../core/api/values';
import { defaultLanguage, languages } from '../core/i18n/languages';
import { lookups } from '../system/lookups';
import { alarmKinds } from './alarm-flow';
import { deliveryRow, deliveryWays, reachesAccount } from './deliveries';

const { resource, route } = contractsOf('recipient');

const form = z
  .object({
    notifier: text(30),
    phone: phone.min(1),
    email: orEmpty(email),
    userId: optionalId,
    /** None is the whole factory. */
    orgId: optionalId,
    kinds: z.array(alarmKinds.schema).min(1).max(alarmKinds.values.length),
    ways: z.array(deliveryWays.schema).min(1).max(deliveryWays.values.length),
    language: z.enum(languages).default(defaultLanguage),
    enabled: flag.default(1),
  })
  .refine(
    (given) => given.email !== '' || !given.ways.includes('email'),
    rule('recipient.error.needsEmail', { field: 'email' }),
  )
  .refine(
    ({ userId, ways }) => userId !== null || !ways.some(reachesAccount),
    rule('recipient.error.needsUser', { field: 'userId' }),
  );

export const recipients = {
  ...resource({
    name: 'recipient',
    base: '/cutter-tool/recipient',
    permissions: 'cutter:recipient',
    scope: 'organization',
    watches: ['message', 'org', 'user'],
    row: z.object({
      id: rowId,
      notifier: z.string(),
      phone: z.string(),
      email: z.string(),
      userId: rowId.nullable(),
      userName: z.string().nullable(),
      orgId: rowId,
      orgName: z.string(),
      kinds: z.array(alarmKinds.schema),
      kindNames: z.string(),
      ways: z.array(deliveryWays.schema),
      wayNames: z.string(),
      language: z.enum(languages),
      enabled: flag,
      version: z.int(),
    }),
    form,
    columns: (col) => [
      col.text('notifier', { search: true, width: 96 }),
      col.text('phone', { search: true, width: 120 }),
      col.text('email', { width: 150 }),
      col.text('userName', { hidden: true }),
      col.text('orgName', { search: true, width: 120, pick: { field: 'orgId', from: lookups.orgs } }),
      col.text('kindNames', { computed: true, width: 160 }),
      col.text('wayNames', { computed: true, width: 160 }),
      col.flag('enabled', { width: 80 }),
    ],
  }),
  changeStatus: route({
    method: 'PUT',
    path: '/cutter-tool/recipient/changeStatus',
    permission: 'cutter:recipient:edit',
    scope: 'organization',
    input: z.object({ id: rowId, enabled: flag }),
    output: z.void(),
  }),
  /** Queues one message for each of the recipient's ways. Each gets a single try. */
  test: route({
    method: 'POST',
    path: '/cutter-tool/recipient/test',
    permission: 'cutter:recipient:test',
    scope: 'organization',
    input: byId,
    output: z.object({ ids: z.array(rowId) }),
  }),
  testResults: route({
    method: 'GET',
    path: '/cutter-tool/recipient/test',
    permission: 'cutter:recipient:test',
    scope: 'organization',
    watches: ['delivery'],
    input: z.object({ ids: rowIds }),
    output: z.array(deliveryRow),
  }),
};
