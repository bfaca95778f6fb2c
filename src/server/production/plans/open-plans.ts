// A plan without an operator is open to the people of its machine's workshop, whatever their data scope.
import { sql, type SqlBool } from 'kysely';
import type { Actor } from '@server/core/auth/actor';

/** The machines of a person's organization and of those above it: a team works on its workshop's machines. */
export const machinesAround = (userId: number) => sql`(
  with recursive around (id) as (
    select person."orgId" from "user" as person where person.id = ${userId}
    union select org."parentId" from org join around on around.id = org.id)
  select place.id from machine as place where place."orgId" in (select id from around))`;

/** Of the query's `plan`. Work from before a move or a hand-over can still be reported by those who did it. */
export const isOpenTo = (userId: number) => sql<SqlBool>`(plan."operatorId" is null
  and (plan."machineId" in ${machinesAround(userId)}
    or exists (select 1 from "planMove" as move where move."planId" = plan.id and move."machineId" in ${machinesAround(userId)}))
  or exists (select 1 from "machineState" as run where run."planId" = plan.id and run."operatorId" + 0 = ${userId}))`;

/** No user has the id 0. */
export const personOf = (actor: Actor) => (actor.kind === 'user' ? actor.id : 0);
