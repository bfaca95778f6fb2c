import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { flag, instant, nothing, optionalText, rowId, rowIds, whole } from '../core/api/values';

const { route, list, exportOf } = contractsOf('backup');

/** `folder` is on the server. Empty is `backups` in the data folder. */
export const backupSettings = z.object({ folder: optionalText(500), days: whole(1, 3650) });

const backup = z.object({ name: z.string(), path: z.string(), at: instant, size: z.number() });
const common = { path: '/system/backup', scope: 'factory' } as const;

/** By name: enabled users, paired devices, cabinets with a secret, and users with an API key. */
export const reviewedKinds = ['users', 'devices', 'cabinets', 'keyHolders'] as const;
const names = z.array(z.string());
const accessToReview = z.object({ users: names, devices: names, cabinets: names, keyHolders: names });
export type AccessToReview = z.output<typeof accessToReview>;

export const backups = {
  /** `sqlite` is null on PostgreSQL, which has tools of its own for this. `offDisk`: the backups' folder is not on the data's disk. */
  state: route({
    ...common,
    method: 'GET',
    permission: 'system:backup:view',
    watches: ['backup'],
    input: z.object({}),
    output: z.object({
      sqlite: z
        .object({
          folder: z.string(),
          usualFolder: z.string(),
          days: z.int(),
          offDisk: z.boolean(),
          backups: z.array(backup),
        })
        .nullable(),
      lastRestore: z
        .object({ at: instant, backupAt: instant, bookingsListed: flag, review: accessToReview.nullable() })
        .nullable(),
    }),
  }),
  create: route({
    ...common,
    method: 'POST',
    permission: 'system:backup:backUp',
    slow: true,
    anyClock: true,
    input: z.looseObject({}),
    output: backup,
  }),
  configure: route({
    ...common,
    method: 'PUT',
    permission: 'system:backup:configure',
    input: backupSettings,
    output: z.void(),
  }),
  /** Says that the access which a restore brought back has been looked through. */
  reviewed: route({
    ...common,
    method: 'PUT',
    path: '/system/backup/reviewed',
    internal: true,
    permission: 'system:backup:restore',
    input: nothing,
    output: z.void(),
  }),
};

const lostList = list({
  name: 'lostBooking',
  title: 'backup.lost.title',
  path: '/system/backup/lost/list',
  internal: true,
  permission: 'system:backup:view',
  scope: 'factory',
  watches: ['backup'],
  row: z.object({
    id: rowId,
    /** None for master data, which comes first. */
    happenedAt: instant.nullable(),
    what: z.string(),
    subject: z.string(),
    quantity: z.int().nullable(),
    fromName: z.string(),
    toName: z.string(),
    personName: z.string(),
    actorName: z.string(),
    details: z.string(),
    entered: flag,
    restoredAt: instant,
  }),
  columns: (col) => [
    col.time('happenedAt', { width: 108 }),
    col.text('what', { computed: true, width: 104 }),
    col.text('subject', { search: true, width: 160 }),
    col.text('details', { search: true, width: 170 }),
    col.number('quantity', { width: 84 }),
    col.text('fromName', { width: 88 }),
    col.text('toName', { width: 88 }),
    col.flag('entered', { search: true, width: 110 }),
    col.text('personName', { search: true, width: 90 }),
    col.text('actorName', { hidden: true, width: 110 }),
    col.time('restoredAt', { hidden: true }),
  ],
});

/** What was booked, and which master data was added or edited, between a backup and its restore. */
export const lostBookings = {
  list: lostList,
  export: exportOf(lostList, 'system:backup:export'),
  tick: route({
    ...common,
    method: 'PUT',
    path: '/system/backup/lost',
    internal: true,
    permission: 'system:backup:restore',
    input: z.object({ ids: rowIds, entered: flag }),
    output: z.void(),
  }),
};
