import { files, maxImageBytes, megabyte } from '@shared/core/files';
import { newToken } from '@server/core/auth/secrets';
import type { Work } from '@server/core/context';
import { open, write } from '@server/core/endpoint';
import { Refusal, found } from '@server/core/refusal';

/** By the file's first bytes. Its name and declared type count for nothing. */
const signatures = { png: '89504e470d0a1a0a', jpg: 'ffd8ff' };

/** Keeps a picture in the database, and gives the address that shows it. */
export async function storeImage({ tx, actor, now }: Work, file: File): Promise<string> {
  if (file.size > maxImageBytes) throw new Refusal('common.error.fileTooLarge', { limit: maxImageBytes / megabyte });
  const bytes = Buffer.from(await file.arrayBuffer());
  const type = Object.entries(signatures).find(([, start]) => bytes.toString('hex', 0, 8).startsWith(start))?.[0];
  if (!type) throw new Refusal('kit.error.notAnImage');

  const key = newToken(18);
  await tx.insertInto('image').values({ key, type, bytes, uploadedBy: actor.id, createdAt: now }).execute();
  return `/api/file/image/${key}`;
}

export const imageEndpoints = [
  write(files.uploadImage, async (work, { file }) => ({ name: file.name, url: await storeImage(work, file) })),
  open(files.image, async ({ services }, { key }) => {
    const query = services.database.reader.selectFrom('image').select(['type', 'bytes']).where('key', '=', key);
    const image = found(await query.executeTakeFirst());
    return { name: `${key}.${image.type}`, bytes: new Uint8Array(image.bytes) };
  }),
];
