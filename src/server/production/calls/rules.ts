// Who is called. Roles say whose a kind of call is, and the machine's workshop says which of their holders.
import type { Parsed } from '@shared/core/api/route';
import { administratorRole } from '@shared/core/permissions';
import { withAncestors } from '@shared/core/tree';
import { callKinds, callRules, calls, type CallKind } from '@shared/production/calls';
import { can, type Actor } from '@server/core/auth/actor';
import type { Reading, Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { found, Refusal } from '@server/core/refusal';
import { loadUser } from '@server/system/access/actors';
import { coversFactory, orgTree, routeScope } from '@server/system/access/data-scope';
import type { ReadyRole } from '@server/system/declarations';
import { shownRoleName } from '@server/system/rights/role-names';

const readyRules: Record<CallKind, [first: ReadyRole, higher: ReadyRole]> = {
  fault: ['supervisor', 'admin'],
  material: ['storekeeper', 'supervisor'],
  tool: ['attendant', 'supervisor'],
  quality: ['inspector', 'supervisor'],
};
const readyMinutes = 10;

export async function rulesOf(db: Db) {
  const stored = await db.selectFrom('callRule').selectAll().execute();
  const roles = await db.selectFrom('role').select(['id', 'key']).orderBy('id').execute();
  const idsOf = (listed: string | undefined, ready: ReadyRole) =>
    roles
      .filter(({ id, key }) => (listed ? listed.split(',').includes(String(id)) : key === ready))
      .map(({ id }) => id);
  return (kind: CallKind) => {
    const rule = stored.find((one) => one.kind === kind);
    const [first, higher] = readyRules[kind];
    return {
      kind,
      roleIds: idsOf(rule?.roleIds, first),
      higherRoleIds: idsOf(rule?.higherRoleIds, higher),
      minutes: rule?.minutes ?? readyMinutes,
    };
  };
}

/** The holders of these roles who may answer at a machine of `orgId`. Another workshop's count only if there are no others. */
async function holdersFor(reading: Reading, roleIds: readonly number[], orgId: number, except: readonly number[]) {
  const { db } = reading;
  if (roleIds.length === 0) return [];
  const held = db.selectFrom('userRole').select('userId').distinct().where('roleId', 'in', roleIds).orderBy('userId');
  const able: Actor[] = [];
  for (const { userId } of await held.execute()) {
    const user = except.includes(userId) ? undefined : await loadUser(reading, userId);
    if (!user?.roles.some(({ id }) => roleIds.includes(id)) || !can(user, calls.answer.permission)) continue;
    if ((await routeScope(db, user, calls.answer)).covers({ orgId })) able.push(user);
  }

  const orgs = await orgTree(db);
  const above = withAncestors(orgs, orgId);
  const withMachines = await db.selectFrom('machine').select('orgId').distinct().where('enabled', '=', 1).execute();
  const otherWorkshops = withMachines.map((one) => one.orgId).filter((id) => !above.includes(id));
  const near = able.filter((user) => {
    const line = withAncestors(orgs, user.orgId ?? orgId);
    return line.includes(orgId) || !line.some((id) => otherWorkshops.includes(id));
  });
  return near.length > 0 ? near : able;
}

/** Whom a call reaches at once, and whom it reaches besides when it goes higher. A step with nobody in it is skipped. */
export async function peopleFor(reading: Reading, call: { kind: CallKind; orgId: number; callerId: number }) {
  const { roleIds, higherRoleIds } = (await rulesOf(reading.db))(call.kind);
  const administrators = await reading.db
    .selectFrom('role')
    .select('id')
    .where('key', '=', administratorRole)
    .execute();
  const steps: Actor[][] = [];
  for (const ids of [roleIds, higherRoleIds, administrators.map(({ id }) => id)]) {
    if (steps.length === 2) break;
    const people = await holdersFor(reading, ids, call.orgId, [call.callerId, ...steps.flat().map(({ id }) => id)]);
    if (people.length > 0) steps.push(people);
  }
  const [first = [], higher = []] = steps;
  return { first, higher };
}

async function rolesToChoose({ db, t }: Reading) {
  const roles = await db
    .selectFrom('role')
    .select(['role.id', 'role.key', 'role.enabled', shownRoleName(t).as('name')])
    .select((eb) =>
      eb
        .selectFrom('userRole')
        .innerJoin('user', 'user.id', 'userRole.userId')
        .select(eb.fn.countAll<number>().as('people'))
        .whereRef('userRole.roleId', '=', 'role.id')
        .where('user.enabled', '=', 1)
        .as('people'),
    )
    .orderBy('role.sort')
    .orderBy('role.id')
    .execute();
  const granted = await db
    .selectFrom('roleMenu')
    .innerJoin('menu', 'menu.id', 'roleMenu.menuId')
    .select('roleId')
    .where('menu.permissions', '=', 'production:call:answer')
    .execute();
  return roles.map(({ id, key, enabled, name, people }) => ({
    id,
    name,
    people: people ?? 0,
    mayAnswer: !!enabled && (key === administratorRole || granted.some(({ roleId }) => roleId === id)),
  }));
}

async function saveRules(work: Work, { rules }: Parsed<typeof callRules.save>) {
  const { tx, scope } = work;
  if (!(await coversFactory(tx, scope))) throw new Refusal('call.error.wholeFactory', {}, { code: 403 });
  const roles = await rolesToChoose(work);
  for (const { kind, roleIds, higherRoleIds, minutes } of rules) {
    for (const id of [...roleIds, ...higherRoleIds]) {
      const { name, mayAnswer } = found(roles.find((role) => role.id === id));
      if (!mayAnswer) throw new Refusal('call.error.roleCannotAnswer', { name });
    }
    const values = { roleIds: roleIds.join(), higherRoleIds: higherRoleIds.join(), minutes };
    await tx
      .insertInto('callRule')
      .values({ kind, ...values })
      .onConflict((conflict) =>
        conflict.column('kind').doUpdateSet((eb) => ({ ...values, version: eb('callRule.version', '+', 1) })),
      )
      .execute();
  }
  work.changed('call');
}

export const callRuleEndpoints = [
  read(callRules.get, async (reading) => ({
    rules: callKinds.values.map(await rulesOf(reading.db)),
    roles: await rolesToChoose(reading),
  })),
  write(callRules.save, saveRules),
];
