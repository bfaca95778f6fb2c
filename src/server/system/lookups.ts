import { sql } from 'kysely';
import { lookups } from '@shared/system/lookups';
import { serveOptions } from '@server/core/lists/options';

export const lookupEndpoints = [
  serveOptions(lookups.orgs, ({ db, scope }) =>
    db
      .selectFrom('org')
      .leftJoin('org as parent', 'parent.id', 'org.parentId')
      .select(['org.id as value', 'org.name as label', 'org.initials as terms', 'org.enabled'])
      .select(sql<string>`coalesce(parent.name, '')`.as('hint'))
      .where((eb) => scope.filter(eb.ref('org.id'))),
  ),
  serveOptions(lookups.users, ({ db, scope }) =>
    db
      .selectFrom('user')
      .select(['id as value', 'nickName as label', 'userName as hint', 'initials as terms', 'enabled'])
      .where((eb) => scope.filter(eb.ref('orgId'), eb.ref('id'))),
  ),
];
