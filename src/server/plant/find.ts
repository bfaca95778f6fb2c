import { sql, type Expression, type SqlBool } from 'kysely';
import { machineOptions, machines } from '@shared/plant/machines';
import type { Reading } from '@server/core/context';
import { naturally } from '@server/core/db/text-search';
import { exactly, ownedAs, searchLimit, type Finder, type FoundFact } from '@server/system/find/finder';
import { machineMatches } from './machines';

async function machinesWhere({ db, scope, t }: Reading, test: Expression<SqlBool>, text = '') {
  const rows = await db
    .selectFrom('machine')
    .select(({ ref }) => ['id', 'name', 'code', 'enabled', exactly(text, ref('code'), ref('name'))])
    .where(({ ref }) => scope.filter(ref('orgId')))
    .where(test)
    .orderBy('exact', 'desc')
    .orderBy('enabled', 'desc')
    .orderBy(({ ref }) => naturally(ref('code')))
    .orderBy('id')
    .limit(searchLimit)
    .execute();
  return rows.map(({ id, name, code, enabled, exact }) => ({
    id,
    exact,
    title: name,
    facts: [code, !enabled && t('find.fact.disabled')],
  }));
}

export const machineFinder: Finder = {
  kind: 'machine',
  shownBy: machineOptions,
  search: (reading, text) => machinesWhere(reading, machineMatches(text), text),
  scan: ownedAs('machine', (reading, ids) => machinesWhere(reading, sql<SqlBool>`id in (${sql.join(ids)})`)),
};

export const workshopOfMachine: FoundFact = {
  kind: 'machine',
  shownBy: machines.list,
  async describe({ db, scope }, ids) {
    const rows = await db
      .selectFrom('machine')
      .innerJoin('org', 'org.id', 'machine.orgId')
      .select(['machine.id', 'org.name as fact'])
      .where('machine.id', 'in', ids)
      .where(({ ref }) => scope.filter(ref('machine.orgId')))
      .execute();
    return new Map(rows.map(({ id, fact }) => [id, fact]));
  },
};
