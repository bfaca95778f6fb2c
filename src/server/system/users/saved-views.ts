import type { Parsed } from '@shared/core/api/route';
import { savedViewLimits, savedViews, type SavedView } from '@shared/system/saved-views';
import type { Reading, Work } from '@server/core/context';
import { insertRow, lockRow } from '@server/core/db/rows';
import { read, write } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';

const viewsOf = ({ db, actor }: Reading) =>
  db
    .selectFrom('savedView')
    .select(['id', 'page', 'name', 'search'])
    .where('userId', '=', actor.kind === 'user' ? actor.id : 0)
    .orderBy('id')
    .execute();

/** The caller's views. The lock keeps two of their windows from passing a limit together. */
async function lockViews(work: Work) {
  const { tx, actor } = work;
  if (actor.kind !== 'user') throw new Refusal('savedView.error.notAUser', {}, { code: 403 });
  await lockRow(tx, 'user', actor.id);
  work.changed('savedView', { orgId: null, ownerId: actor.id });
  return viewsOf(work);
}

const viewAmong = (views: readonly SavedView[], id: number) => found(views.find((view) => view.id === id));

function requireFreeName(others: readonly SavedView[], page: string, name: string) {
  if (others.some((view) => view.page === page && view.name.toLowerCase() === name.toLowerCase()))
    throw new Refusal('savedView.error.taken', { name }, { field: 'name' });
}

async function add(work: Work, { page, name, search }: Parsed<typeof savedViews.add>) {
  const views = await lockViews(work);
  const { perPage, perUser } = savedViewLimits;
  if (views.filter((view) => view.page === page).length >= perPage)
    throw new Refusal('savedView.error.pageFull', { limit: perPage });
  if (views.length >= perUser) throw new Refusal('savedView.error.userFull', { limit: perUser });
  requireFreeName(views, page, name);
  await insertRow(work.tx, 'savedView', { userId: work.actor.id, page, name, search });
}

export const savedViewEndpoints = [
  read(savedViews.list, viewsOf),
  write(savedViews.add, add),
  write(savedViews.rename, async (work, { id, name }) => {
    const views = await lockViews(work);
    const others = views.filter((view) => view.id !== id);
    requireFreeName(others, viewAmong(views, id).page, name);
    await work.tx.updateTable('savedView').set({ name }).where('id', '=', id).execute();
  }),
  write(savedViews.replace, async (work, { id, search }) => {
    viewAmong(await lockViews(work), id);
    await work.tx.updateTable('savedView').set({ search }).where('id', '=', id).execute();
  }),
  write(savedViews.remove, async (work, { id }) => {
    viewAmong(await lockViews(work), id);
    await work.tx.deleteFrom('savedView').where('id', '=', id).execute();
  }),
];
