import { hash } from 'node:crypto';
import type { Parsed } from '@shared/core/api/route';
import { megabyte } from '@shared/core/files';
import { partFileLimits, type partFiles } from '@shared/production/part-files';
import type { Work } from '@server/core/context';
import { insertRow, isReferenced, lockRow, findRow, saveEdit } from '@server/core/db/rows';
import type { Db, Row } from '@server/core/db/schema';
import type { Inspected } from '@server/core/documents/inspect-document';
import type { Preparation } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';

type Filing = Pick<Row<'partFile'>, 'partId' | 'kind' | 'operationId' | 'operationName'>;
type Form<Name extends keyof typeof partFiles> = Parsed<(typeof partFiles)[Name]>;

export interface CheckedFile extends Inspected {
  name: string;
  bytes: Uint8Array;
}

/** Small rows keep a copy to PostgreSQL, and a restore there, within their usual memory. */
const chunkBytes = megabyte / 2;
const longestName = 120;

/** Without a folder, and without the invisible characters that can make a name read as another. */
const plainName = (sent: string) =>
  sent
    .replace(/^.*[/\\]/s, '')
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .normalize()
    .trim();

/** The first step of an upload, outside its transaction. */
export async function checkUpload<Input extends { file: File }>({ runInWorker }: Preparation, input: Input) {
  const sentName = plainName(input.file.name);
  const stem =
    sentName
      .replace(/\.(pdf|png|jpe?g)$/i, '')
      .slice(0, longestName)
      .toWellFormed() || '_';
  const name = sentName.slice(0, longestName).toWellFormed();
  if (input.file.size === 0) throw new Refusal('document.error.empty', { name });
  const bytes = await input.file.bytes();
  const inspected = (await runInWorker({ document: bytes, name }, { small: true })) as Inspected;
  const checked: CheckedFile = { ...inspected, name: `${stem}.${inspected.type}`, bytes };
  return { ...input, checked };
}

/** Pieces are made before they are reported, so any order counts. */
export const keepsRemoved = (db: Db, partId: number) => isReferenced(db, 'productionOrder', 'partId', partId);

async function filingOf({ tx }: Work, partId: number, form: Pick<Filing, 'kind' | 'operationId'>): Promise<Filing> {
  const { kind, operationId } = form;
  if (kind === 'drawing' || operationId === null) return { partId, kind, operationId: null, operationName: '' };
  const operation = await findRow(tx, 'operation', operationId);
  if (operation?.partId !== partId) throw new Refusal('common.error.choiceGone', {}, { field: 'operationId' });
  return { partId, kind, operationId, operationName: operation.name };
}

const filesInUse = (db: Db, partId: number) =>
  db.selectFrom('partFile').selectAll().where('partId', '=', partId).where('withdrawnAt', 'is', null).execute();

function requireNoTwin(others: readonly Row<'partFile'>[], { kind, operationId }: Filing, digest: string) {
  const twin = others.find((one) => one.digest === digest && one.kind === kind && one.operationId === operationId);
  if (twin) throw new Refusal('partFile.error.alreadyThere', { name: twin.name });
}

type Described = Pick<Row<'partFile'>, 'name' | 'type' | 'size' | 'pages' | 'digest'>;

/** The caller has locked the part. */
async function insertFile({ tx, actor, now, changed }: Work, filing: Filing, file: Described) {
  const others = await filesInUse(tx, filing.partId);
  requireNoTwin(others, filing, file.digest);
  if (others.length >= partFileLimits.files)
    throw new Refusal('partFile.error.tooMany', { limit: partFileLimits.files });
  changed('part');
  return insertRow(tx, 'partFile', { ...filing, ...file, addedBy: actor.name, addedAt: now });
}

async function store(work: Work, filing: Filing, { bytes, name, type, pages }: CheckedFile) {
  const id = await insertFile(work, filing, { name, type, pages, size: bytes.length, digest: hash('sha256', bytes) });
  for (let sequence = 0; sequence * chunkBytes < bytes.length; sequence += 1) {
    const chunk = Buffer.from(bytes.subarray(sequence * chunkBytes, (sequence + 1) * chunkBytes));
    await work.tx.insertInto('partFileChunk').values({ fileId: id, sequence, bytes: chunk }).execute();
  }
  return { id, name };
}

export async function addFile(work: Work, form: Omit<Form<'add'>, 'file'> & { checked: CheckedFile }) {
  await lockRow(work.tx, 'part', form.partId);
  return store(work, await filingOf(work, form.partId, form), form.checked);
}

/** Every change to a part's files locks the part first. */
async function lockFile({ tx }: Work, id: number) {
  await lockRow(tx, 'part', found(await findRow(tx, 'partFile', id)).partId);
  const file = await lockRow(tx, 'partFile', id);
  if (file.withdrawnAt !== null) throw new Refusal('partFile.error.withdrawn', { name: file.name });
  return file;
}

export async function removeFile(work: Work, { id }: Form<'remove'>) {
  const { tx, actor, now, changed } = work;
  const { partId } = await lockFile(work, id);
  if (await keepsRemoved(tx, partId))
    await saveEdit(tx, 'partFile', { id }, { withdrawnBy: actor.name, withdrawnAt: now });
  else await tx.deleteFrom('partFile').where('id', '=', id).execute();
  changed('part');
}

export async function replaceFile(work: Work, { id, checked }: Form<'replace'> & { checked: CheckedFile }) {
  const { partId, kind, operationId, operationName, digest, name } = await lockFile(work, id);
  if (digest === hash('sha256', checked.bytes)) throw new Refusal('partFile.error.alreadyThere', { name });
  await removeFile(work, { id });
  return store(work, { partId, kind, operationId, operationName }, checked);
}

export async function editFile(work: Work, form: Form<'edit'>) {
  const { id, partId, digest } = await lockFile(work, form.id);
  const filing = await filingOf(work, partId, form);
  const others = (await filesInUse(work.tx, partId)).filter((one) => one.id !== id);
  requireNoTwin(others, filing, digest);
  await saveEdit(work.tx, 'partFile', form, filing);
  work.changed('part');
}

/** A sheet goes to the operation of the same name. Without one it keeps that name, and is shown with no operation. */
export async function carryOver(work: Work, { partId, ids }: Form<'carryOver'>) {
  const { tx } = work;
  await lockRow(tx, 'part', partId);
  const operations = await tx
    .selectFrom('operation')
    .selectAll()
    .where('partId', '=', partId)
    .orderBy('sequence')
    .execute();
  for (const id of new Set(ids)) {
    const { kind, name, type, size, pages, digest, ...sheet } = found(await findRow(tx, 'partFile', id));
    if (kind === 'drawing') throw new Refusal('partFile.error.drawingNotCarried', { name });
    if (sheet.withdrawnAt !== null) throw new Refusal('partFile.error.withdrawn', { name });
    const was = sheet.operationId === null ? undefined : await findRow(tx, 'operation', sheet.operationId);
    const operationName = was?.name ?? sheet.operationName;
    const namesakes = operations.filter((one) => one.name === operationName);
    const operationId = (namesakes.find((one) => one.sequence === was?.sequence) ?? namesakes[0])?.id ?? null;

    const filing = { partId, kind, operationId, operationName };
    const copyId = await insertFile(work, filing, { name, type, size, pages, digest });
    const chunks = tx
      .selectFrom('partFileChunk')
      .select((eb) => [eb.lit(copyId).as('fileId'), 'sequence', 'bytes'])
      .where('fileId', '=', id);
    const columns = ['fileId', 'sequence', 'bytes'] as const;
    await tx.insertInto('partFileChunk').columns(columns).expression(chunks).execute();
  }
}
