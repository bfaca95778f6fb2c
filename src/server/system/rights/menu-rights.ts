import type { Permission } from '@shared/core/permissions';
import { withDescendants } from '@shared/core/tree';
import type { Db, Row } from '@server/core/db/schema';

export type Entry = Row<'menu'>;

export const allEntries = (db: Db): Promise<Entry[]> =>
  db.selectFrom('menu').selectAll().orderBy('sort').orderBy('id').execute();

export const permissionsOn = ({ permissions }: Pick<Entry, 'permissions'>) =>
  permissions.split(',').filter(Boolean) as Permission[];

/** The entries that grant nothing for now: the disabled ones, and all below those. */
export const dormantIds = (entries: readonly Entry[]) =>
  new Set(entries.filter(({ enabled }) => !enabled).flatMap(({ id }) => withDescendants(entries, id)));
