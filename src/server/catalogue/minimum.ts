import type { Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import { requireUnmerged } from './merged';

/** Changes a product's minimum and nothing else of it. */
export async function saveMinimum(work: Work, { minStock, ...seen }: Record<'id' | 'version' | 'minStock', number>) {
  await requireUnmerged(work.tx, seen.id);
  await saveEdit(work.tx, 'product', seen, { minStock });
  work.state.onlySavedProduct = seen.id;
  work.changed('product');
}
