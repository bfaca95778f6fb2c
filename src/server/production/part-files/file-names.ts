import type { Reading } from '@server/core/context';
import { batches } from '@server/core/db/rows';

/** Adds to each part the names of its files that are in use. */
export async function withFileNames<Part extends { id: number }>(parts: Part[], { db, t }: Reading) {
  const files: { partId: number; name: string }[] = [];
  const inUse = db.selectFrom('partFile').select(['partId', 'name']).where('withdrawnAt', 'is', null);
  for (const ids of batches(parts.map(({ id }) => id)))
    files.push(...(await inUse.where('partId', 'in', ids).orderBy('kind').orderBy('id').execute()));
  const filesOf = Map.groupBy(files, ({ partId }) => partId);
  const namesOf = (id: number) => (filesOf.get(id) ?? []).map(({ name }) => name).join(t('common.separator'));
  return parts.map((part) => Object.assign(part, { fileNames: namesOf(part.id) }));
}
