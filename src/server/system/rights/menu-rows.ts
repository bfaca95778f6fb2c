import { sql } from 'kysely';
import { isLink, menus } from '@shared/system/menus';
import { contains } from '@server/core/db/text-search';
import { listing } from '@server/core/lists/listing';

export const menuRows = listing(
  menus.list,
  {
    query: ({ db }, { menuName = '', withoutButtons }) =>
      db
        .selectFrom('menu')
        .select(['id as menuId', 'type as menuType', 'sort as orderNum', 'permissions as perms', 'enabled as status'])
        .select(['nameZh as menuName', 'nameTw as menuNameTw', 'nameEn as menuNameEn', 'createdAt as createTime'])
        .select([
          'path',
          'component',
          'query',
          'icon',
          'visible',
          'cached as isCache',
          'affix',
          'builtInKey',
          'version',
        ])
        .select(sql<number>`coalesce("parentId", 0)`.as('parentId'))
        .where(({ or, ref }) =>
          or([ref('nameZh'), ref('nameTw'), ref('nameEn')].map((name) => contains(name, menuName))),
        )
        .$if(!!withoutButtons, (query) => query.where('type', '!=', 'F')),
    order: [
      ['orderNum', 'asc'],
      ['menuId', 'asc'],
    ],
  },
  async (selected) => selected.map((row) => ({ ...row, builtIn: !!row.builtInKey, isFrame: Number(isLink(row.path)) })),
);
