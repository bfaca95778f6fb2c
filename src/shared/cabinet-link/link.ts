import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { byId, flag, instant, nothing, rowId } from '../core/api/values';

const { route } = contractsOf('link');

export const linkStates = choices('link.state', { off: 'default', up: 'green', down: 'red' });

const managing = { permission: 'cutter:cabinet:link', scope: 'organization' } as const;
const inDemo = { path: '/demo/simulation', permission: 'signedIn', scope: 'factory' } as const;

export const cabinetLink = {
  get: route({
    ...managing,
    method: 'GET',
    path: '/cutter-tool/cabinet/:id/link',
    watches: ['link', 'cabinet'],
    input: byId,
    output: z.object({
      userName: z.string(),
      /** Of the secret. Null while there is none. */
      issuedAt: instant.nullable(),
      online: flag,
      allowsPlain: flag,
      /** It is kept offline because it connects without TLS. */
      plainRefused: flag,
      lastContactAt: instant.nullable(),
      broker: z.object({
        state: linkStates.schema,
        /** Not the server's own. */
        outside: z.boolean(),
        /** Where cabinets connect. */
        addresses: z.array(z.string()),
        problem: z.string(),
      }),
    }),
  }),
  /** Gives a cabinet a secret, in place of any earlier one. It cannot be read again. */
  issueSecret: route({
    ...managing,
    method: 'POST',
    path: '/cutter-tool/cabinet/:id/secret',
    secret: true,
    log: 'grant',
    input: byId,
    output: z.object({ userName: z.string(), secret: z.string() }),
  }),
  revokeSecret: route({
    ...managing,
    method: 'DELETE',
    path: '/cutter-tool/cabinet/:id/secret',
    input: byId,
    output: z.void(),
  }),
  /** Opens a door and books nothing. What the cabinet then reports is booked. */
  openSlot: route({
    method: 'POST',
    path: '/cutter-tool/take-tool-grid/:id/open',
    permission: 'cutter:slot:open',
    scope: 'organization',
    input: byId,
    output: z.void(),
  }),
};

/** The demo's simulated cabinets. A real factory refuses to start them. */
export const simulation = {
  get: route({ ...inDemo, method: 'GET', watches: ['link'], input: nothing, output: z.object({ running: flag }) }),
  set: route({ ...inDemo, method: 'PUT', input: z.object({ running: z.boolean() }), output: z.void() }),
  /** A simulated door cannot be seen, so the console says when one opens for the caller. */
  door: route({
    ...inDemo,
    method: 'GET',
    path: '/demo/door',
    internal: true,
    watches: ['cabinetEvent'],
    input: nothing,
    output: z.object({ door: z.object({ id: rowId, slot: z.string() }).nullable() }),
  }),
};
