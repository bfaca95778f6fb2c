import { sql, type Expression, type SqlBool } from 'kysely';
import { readingBadges, seeingPeople } from '@shared/system/people';
import type { Reading } from '@server/core/context';
import { anyOf, matchesWords, naturally } from '@server/core/db/text-search';
import { holdersOfPersonalCode } from '../access/personal-code';
import { namingOrg } from '../users/heading';
import { exactly, searchLimit, type Finder, type FoundFact } from './finder';

const [name, initials, userName] = [sql.ref('user.nickName'), sql.ref('user.initials'), sql.ref('user.userName')];

async function people({ db, scope, t }: Reading, test: Expression<SqlBool>, text = '') {
  const rows = await db
    .selectFrom('user')
    .select(['user.id', 'nickName', 'user.enabled', exactly(text, name, initials, userName)])
    .where((eb) => scope.filter(eb.ref('user.orgId'), eb.ref('user.id')))
    .where(test)
    .orderBy('exact', 'desc')
    .orderBy('user.enabled', 'desc')
    .orderBy(naturally(name))
    .orderBy('user.id')
    .limit(searchLimit)
    .execute();
  return rows.map(({ id, nickName, enabled, exact }) => ({
    id,
    exact,
    title: nickName,
    facts: [!enabled && t('find.fact.disabled')],
  }));
}

export const peopleFinders: Finder[] = [
  {
    kind: 'person',
    shownBy: { permission: seeingPeople, scope: 'organization' },
    search(reading, text) {
      const isUserName = sql<SqlBool>`lower(${userName}) = lower(${text})`;
      return people(reading, anyOf([matchesWords([name, initials], text), isUserName]), text);
    },
  },
  {
    kind: 'person',
    shownBy: { permission: readingBadges, scope: 'organization' },
    secret: true,
    async scan(reading, { text, idsOf }) {
      const ids = [...idsOf('badge'), ...(await holdersOfPersonalCode(reading, text))];
      return ids.length > 0 ? people(reading, sql<SqlBool>`"user".id in (${sql.join(ids)})`) : [];
    },
  },
];

export const workshopOfPerson: FoundFact = {
  kind: 'person',
  shownBy: { permission: namingOrg, scope: 'organization' },
  async describe({ db, scope }, ids) {
    const rows = await db
      .selectFrom('user')
      .innerJoin('org', 'org.id', 'user.orgId')
      .select(['user.id', 'org.name as fact'])
      .where('user.id', 'in', ids)
      .where(({ ref }) => scope.filter(ref('user.orgId'), ref('user.id')))
      .execute();
    return new Map(rows.map(({ id, fact }) => [id, fact]));
  },
};
