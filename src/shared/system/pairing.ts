import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { anyText, instant, nothing, rowId, rowIds, rule, text, version } from '../core/api/values';
import { terminalPath } from '../core/terminal-path';
import { lookups } from './lookups';

/** A paired device, or a worker who is signed in at a self-service counter or a tablet. Those only sign workers in. */
export type PairedCaller = DeviceKind | 'worker';

/** Whoever is refused by every route that does not name them: a paired caller, or a supplier's own user. */
export type ConfinedCaller = PairedCaller | 'supplier';

declare module '../core/api/route' {
  interface OtherCallers {
    /** Every route that does not name a confined caller refuses it, even one that takes no permission. */
    openTo?: readonly ConfinedCaller[];
    /** Also served without encryption, if that is switched on, for a TV that cannot be made to trust a certificate. */
    plainWall?: boolean;
  }
}

const { route, list, exportOf, options } = contractsOf('device');

export const deviceKinds = choices('device.kind', { screen: 'blue', counter: 'green', terminal: 'purple' });
export type DeviceKind = ValueOf<typeof deviceKinds>;

/** The kinds that run in the console's page. */
export type ConsoleDevice = Exclude<DeviceKind, 'terminal'>;

/** Where each kind shows its code, and then does its work. */
export const devicePaths = { screen: '/bind', counter: '/counter', terminal: terminalPath } as const;

export const isPin = (value: string) => /^\d{4,8}$/.test(value);
const pin = anyText(8).refine(isPin, rule('device.error.pinForm'));

const paired = list({
  name: 'device',
  path: '/system/device/list',
  permission: 'system:device:list',
  scope: 'organization',
  watches: ['device', 'org', 'machine'],
  row: z.object({
    id: rowId,
    kind: deviceKinds.schema,
    name: z.string(),
    orgId: rowId,
    orgName: z.string(),
    /** The machine that a tablet stands at. */
    machineId: rowId.nullable(),
    machineName: z.string(),
    lastSeenAt: instant.nullable(),
    ip: z.string(),
    pairedAt: instant,
    pairerName: z.string(),
    version: z.int(),
  }),
  columns: (col) => [
    col.text('name', { search: true, width: 180 }),
    col.choice('kind', deviceKinds, { search: true, width: 150 }),
    col.text('orgName', { search: true, pick: { field: 'orgId', from: lookups.orgs } }),
    col.text('machineName'),
    col.time('lastSeenAt'),
    col.text('ip'),
    col.time('pairedAt'),
    col.text('pairerName'),
  ],
});

const placed = z.object({ name: text(50), orgId: rowId });
/** Only a tablet has one. */
const machineId = rowId.nullish();
const pairing = { permission: 'system:device:pair', scope: 'organization' } as const;
const open = { permission: 'public', scope: 'factory' } as const;

export const pairedDevices = {
  list: paired,
  export: exportOf(paired, 'system:device:export'),
  machines: options({ ...pairing, path: '/system/device/machines', internal: true, watches: ['machine'] }),
  /** The kind must be the one that the device asked to be. */
  pair: route({
    ...pairing,
    method: 'POST',
    path: '/system/device',
    log: 'add',
    input: placed.extend({ kind: deviceKinds.schema, pairingSecret: text(20), machineId }),
    output: z.object({ id: rowId }),
  }),
  /** For a kiosk window beside the console. `oldToken` is the pairing that this one takes the place of. */
  pairOwn: route({
    ...pairing,
    method: 'POST',
    path: '/system/device/own',
    log: 'add',
    secret: true,
    input: placed.extend({ oldToken: anyText(100).nullish() }),
    output: z.object({ token: z.string() }),
  }),
  edit: route({
    ...pairing,
    method: 'PUT',
    path: '/system/device',
    input: placed.extend({ id: rowId, version, machineId }),
    output: z.void(),
  }),
  revoke: route({
    ...pairing,
    method: 'DELETE',
    path: '/system/device/:ids',
    permission: 'system:device:revoke',
    input: z.object({ ids: rowIds }),
    output: z.void(),
  }),
};

/** What a device calls for itself. */
export const deviceSession = {
  /** The token works once the code has been entered. */
  newCode: route({
    ...open,
    method: 'POST',
    path: '/auth/device/code',
    plainWall: true,
    secret: true,
    input: z.object({ kind: deviceKinds.schema }),
    output: z.object({ code: z.string(), token: z.string(), expires_in: z.int() }),
  }),
  /** The device whose token the call bears. Null before it is paired, and after it is revoked. */
  self: route({
    ...open,
    method: 'GET',
    path: '/auth/device',
    plainWall: true,
    input: nothing,
    output: z
      .object({
        kind: deviceKinds.schema,
        name: z.string(),
        idleSeconds: z.int(),
        machine: z.object({ id: rowId, code: z.string(), name: z.string() }).nullable(),
      })
      .nullable(),
  }),
  /** With a counter's or a tablet's token. Answers null if a PIN is needed and none was sent. */
  signIn: route({
    ...open,
    method: 'POST',
    path: '/auth/device/badge',
    secret: true,
    input: z.object({
      badge: text(200),
      pin: anyText(20).nullish(),
      /** The badge whose PIN was asked for. Digits in `badge` that are nobody's badge are then that PIN. */
      awaited: anyText(200).nullish(),
    }),
    output: z.object({ access_token: z.string() }).nullable(),
  }),
};

const settingPin = { method: 'PUT', secret: true, output: z.void() } as const;

export const pins = {
  own: route({
    ...settingPin,
    path: '/system/user/profile/pin',
    permission: 'signedIn',
    scope: 'factory',
    input: z.object({ pin }),
  }),
  reset: route({
    ...settingPin,
    path: '/system/user/resetPin',
    permission: 'system:user:resetPwd',
    scope: 'organization',
    input: z.object({ userId: rowId, pin }),
  }),
};
