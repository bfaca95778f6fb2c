import type { Access } from '@shared/core/api/route';
import { personHeading, seeingPeople } from '@shared/system/people';
import { read } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { scopeFor } from '../access/data-scope';

/** The lists that name a person's organization beside them. */
export const namingOrg: Access = [
  'system:user:list',
  'cutter:holding:list',
  'cutter:movement:list',
  'cutter:cost:list',
];

export const personHeadingEndpoint = read(personHeading, async ({ db, actor }, { id }) => {
  const person = found(
    await db
      .selectFrom('user')
      .innerJoin('org', 'org.id', 'user.orgId')
      .select(['user.id', 'nickName as name', 'user.enabled', 'user.orgId', 'org.name as orgName'])
      .where('user.id', '=', id)
      .executeTakeFirst(),
  );
  const isSelf = actor.kind === 'user' && actor.id === id;
  const reaches = async (access: Access) => isSelf || (await scopeFor(db, actor, access)).covers(person);
  const visible = found((await reaches(seeingPeople)) ? person : undefined);
  const orgName = (await reaches(namingOrg)) ? person.orgName : null;
  return { ...visible, orgName, toolsInScope: await reaches('cutter:holding:list') };
});
