import { sql } from 'kysely';
import type { Parsed } from '@shared/core/api/route';
import { partFiles } from '@shared/production/part-files';
import { can } from '@server/core/auth/actor';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import { preparedWrite, read, write } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { requireOrderSeen, stepsOf } from '../order-access';
import { addFile, carryOver, checkUpload, editFile, keepsRemoved, removeFile, replaceFile } from './file-changes';

/** Drawings first, then the sheets of the whole part, then those of each operation. */
async function filesOf(db: Db, partId: number) {
  const files = await db
    .selectFrom('partFile')
    .leftJoin('operation', 'operation.id', 'partFile.operationId')
    .selectAll('partFile')
    .select('operation.name as presentName')
    .where('partFile.partId', '=', partId)
    .orderBy('partFile.kind')
    .orderBy(sql`coalesce(operation.sequence, 0)`)
    .orderBy('partFile.id')
    .execute();
  return files.map((file) => Object.assign(file, { operationName: file.presentName ?? file.operationName }));
}

async function sheetsToCarryOver(db: Db, { id, drawingNumber }: Row<'part'>, fromId: number | null) {
  const earlier = db.selectFrom('part').selectAll().where('id', '<', id).orderBy('id', 'desc').limit(1);
  const part = await (
    fromId ? earlier.where('id', '=', fromId) : earlier.where('drawingNumber', '=', drawingNumber)
  ).executeTakeFirst();
  if (!part) return null;
  const files = (await filesOf(db, part.id)).filter((one) => one.kind === 'setupSheet' && one.withdrawnAt === null);
  return files.length > 0 ? { part, files } : null;
}

async function ofPart({ db }: Reading, { id, fromId }: Parsed<typeof partFiles.ofPart>) {
  const part = found(await findRow(db, 'part', id));
  const files = await filesOf(db, id);
  return {
    part,
    files,
    operations: await db
      .selectFrom('operation')
      .select(['id', 'name'])
      .where('partId', '=', id)
      .orderBy('sequence')
      .execute(),
    keepsRemoved: Number(await keepsRemoved(db, id)),
    toCarryOver: files.some(({ kind }) => kind === 'setupSheet') ? null : await sheetsToCarryOver(db, part, fromId),
  };
}

/** Someone who only works at a machine has no use for a withdrawn drawing, and might make pieces to it. */
const seesWithdrawn = ({ actor }: Reading) => can(actor, ['production:part:list', 'production:order:list']);

async function ofOrder(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  const { partId } = found(await findRow(db, 'productionOrder', id));
  await requireOrderSeen(reading, 'id', id);
  const steps = await stepsOf(db, id);
  // An order's own operation, and one that the part no longer has, are known by name.
  const stepsFor = ({ operationId, operationName }: Row<'partFile'>) =>
    steps.filter((step) =>
      step.operationId !== null && operationId !== null
        ? step.operationId === operationId
        : !operationName || step.name === operationName,
    );
  const files = (await filesOf(db, partId)).filter((file) => file.withdrawnAt === null || seesWithdrawn(reading));
  return {
    part: found(await findRow(db, 'part', partId)),
    files: files.map((file) => Object.assign(file, { stepIds: stepsFor(file).map((step) => step.id) })),
  };
}

async function content(reading: Reading, { id }: { id: number }) {
  const { db, actor, scope } = reading;
  const { partId, name, size, withdrawnAt } = found(await findRow(db, 'partFile', id));
  // Parts belong to the whole factory, so no scope narrows them.
  if (can(actor, 'production:part:list')) scope.consulted = true;
  else await requireOrderSeen(reading, 'partId', partId);
  if (withdrawnAt !== null && !seesWithdrawn(reading))
    throw new Refusal('partFile.error.withdrawn', { name }, { code: 403 });

  // One chunk at a time, so that the file is in memory only once.
  const bytes = new Uint8Array(size);
  for (let [sequence, filled] = [0, 0]; filled < size; sequence += 1) {
    const chunks = db.selectFrom('partFileChunk').select('bytes').where('fileId', '=', id);
    const chunk = found(await chunks.where('sequence', '=', sequence).executeTakeFirst());
    bytes.set(chunk.bytes, filled);
    filled += chunk.bytes.length;
  }
  return { name, bytes };
}

export const partFileEndpoints = [
  read(partFiles.ofPart, ofPart),
  read(partFiles.ofOrder, ofOrder),
  read(partFiles.content, content),
  preparedWrite(partFiles.add, (preparation, form) => checkUpload(preparation, form), addFile),
  preparedWrite(partFiles.replace, (preparation, form) => checkUpload(preparation, form), replaceFile),
  write(partFiles.edit, editFile),
  write(partFiles.remove, removeFile),
  write(partFiles.carryOver, carryOver),
];
