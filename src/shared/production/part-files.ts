import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf, download } from '../core/api/contracts';
import { byId, flag, instant, optionalId, rowId, rowIds, version } from '../core/api/values';
import { documentTypes, megabyte, upload } from '../core/files';

const { route } = contractsOf('partFile');

/** `files` counts those of one part that are not withdrawn. */
export const partFileLimits = { bytes: 20 * megabyte, files: 30 };

export const partFileKinds = choices('partFile.kind', { drawing: 'blue', setupSheet: 'default' });

const file = z.object({
  id: rowId,
  version: z.int(),
  kind: partFileKinds.schema,
  /** Null for a file of the whole part, and once its operation has been removed. */
  operationId: rowId.nullable(),
  /** Empty for a file of the whole part. */
  operationName: z.string(),
  name: z.string(),
  type: z.enum(documentTypes),
  size: z.int(),
  pages: z.int(),
  addedBy: z.string(),
  addedAt: instant,
  withdrawnBy: z.string(),
  withdrawnAt: instant.nullable(),
});
export type PartFile = z.input<typeof file>;

const part = z.object({ id: rowId, name: z.string(), drawingNumber: z.string(), revision: z.string() });
export type FiledPart = z.input<typeof part>;

/** Whoever may list parts sees every part's files. The others see those of the orders and plans in their scope. */
const seeing = {
  method: 'GET',
  permission: ['production:part:list', 'production:order:list', 'production:plan:list', 'production:output:report'],
  scope: 'organization',
  openTo: ['worker'],
  internal: true,
} as const;
const editing = { method: 'POST', permission: 'production:part:edit', scope: 'factory', internal: true } as const;

const sending = { ...editing, body: 'multipart', maxFileBytes: partFileLimits.bytes } as const;
/** The name gets the extension of what the file really is. */
const stored = z.object({ id: rowId, name: z.string() });
const filing = { kind: partFileKinds.schema, operationId: optionalId };

export const partFiles = {
  ofPart: route({
    method: 'GET',
    path: '/produce/partFile/ofPart/:id',
    permission: 'production:part:list',
    scope: 'factory',
    internal: true,
    watches: ['part'],
    /** `fromId` is the part that it was made from. By default, the revision that was added before it. */
    input: z.object({ id: rowId, fromId: optionalId }),
    output: z.object({
      part,
      operations: z.array(z.object({ id: rowId, name: z.string() })),
      files: z.array(file),
      /** The part has been in production, so a file that is removed or replaced is kept as withdrawn. */
      keepsRemoved: flag,
      /** Offered until the part has a set-up sheet of its own. */
      toCarryOver: z.object({ part, files: z.array(file) }).nullable(),
    }),
  }),
  ofOrder: route({
    ...seeing,
    path: '/produce/partFile/ofOrder/:id',
    watches: ['part'],
    input: byId,
    /** `stepIds` are the order's operations that a file is for. */
    output: z.object({ part, files: z.array(file.extend({ stepIds: z.array(rowId) })) }),
  }),
  content: route({ ...seeing, path: '/produce/partFile/:id/content', reply: 'file', input: byId, output: download }),
  add: route({
    ...sending,
    path: '/produce/partFile/ofPart/:partId',
    log: 'add',
    input: z.object({ partId: rowId, ...filing, file: upload }),
    output: stored,
  }),
  replace: route({
    ...sending,
    path: '/produce/partFile/:id/replace',
    log: 'edit',
    input: z.object({ id: rowId, file: upload }),
    output: stored,
  }),
  edit: route({
    ...editing,
    method: 'PUT',
    path: '/produce/partFile',
    input: z.object({ id: rowId, version, ...filing }),
    output: z.void(),
  }),
  remove: route({ ...editing, method: 'DELETE', path: '/produce/partFile/:id', input: byId, output: z.void() }),
  /** Copies set-up sheets of another part. A drawing is never copied. */
  carryOver: route({
    ...editing,
    path: '/produce/partFile/carryOver',
    log: 'add',
    input: z.object({ partId: rowId, ids: rowIds }),
    output: z.void(),
  }),
};
