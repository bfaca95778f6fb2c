import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { anyText, email, flag, nothing, optionalText, orEmpty, rule, version, whole } from '../core/api/values';
import { mailSecurities } from './deliveries';

const { route } = contractsOf('channel');

const hostName = anyText(200).refine((value) => /^[\w.:-]*$/.test(value), rule('channel.error.host'));

function isWebAddress(value: string) {
  const url = URL.parse(value);
  return !!url && /^https?:$/.test(url.protocol) && url.username === '' && url.password === '';
}

/** The secrets were encrypted with a key that the server lacks, and must be entered again. */
const unreadable = z.boolean();

const group = z.object({
  enabled: flag,
  /** Where the stored webhook points. The rest of its address is a secret. */
  host: z.string(),
  signed: z.boolean(),
  unreadable,
  version: z.int(),
});

/** Secrets go in and never come out. One that is left empty stays as it is stored. */
export const channels = {
  get: route({
    method: 'GET',
    path: '/cutter-tool/channel',
    permission: 'cutter:channel:query',
    scope: 'factory',
    watches: ['message'],
    input: nothing,
    output: z.object({
      email: z.object({
        enabled: flag,
        host: z.string(),
        port: z.int(),
        security: mailSecurities.schema,
        account: z.string(),
        sender: z.string(),
        unreadable,
        version: z.int(),
      }),
      wecom: group,
      dingtalk: group,
    }),
  }),
  saveMail: route({
    method: 'PUT',
    path: '/cutter-tool/channel/email',
    permission: 'cutter:channel:edit',
    scope: 'factory',
    input: z.object({
      enabled: flag,
      host: hostName.min(1),
      port: whole(1, 65_535),
      security: mailSecurities.schema,
      sender: email.min(1),
      account: optionalText(100),
      password: optionalText(200),
      version,
    }),
    output: z.void(),
  }),
  saveGroup: route({
    method: 'PUT',
    path: '/cutter-tool/channel/group',
    permission: 'cutter:channel:edit',
    scope: 'factory',
    input: z.object({
      way: z.enum(['wecom', 'dingtalk']),
      enabled: flag,
      webhook: orEmpty(anyText(500).refine((value) => value === '' || isWebAddress(value), rule('input.address'))),
      /** DingTalk only. */
      signed: z.boolean().default(false),
      secret: optionalText(200),
      version,
    }),
    output: z.void(),
  }),
};
