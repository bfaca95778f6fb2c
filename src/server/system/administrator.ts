import { administratorRole } from '@shared/permissions';
import { builtInParameters } from '@shared/system/parameters';
import type { AdministratorForm } from '@shared/system/session';
import { jobActor } from '@server/core/auth/actor';
import { hashPassword } from '@server/core/auth/secrets';
import type { Services } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { companyOf, insertUser } from './users/accounts';

export async function hasAdministrator(db: Db): Promise<boolean> {
  const holders = db
    .selectFrom('userRole')
    .innerJoin('role', 'role.id', 'userRole.roleId')
    .select('userId')
    .where('key', '=', administratorRole);
  return (await holders.executeTakeFirst()) !== undefined;
}

/** Names the company and creates its first administrator. Refused once there is one. */
export async function createAdministrator(
  services: Services,
  { companyName, userName, nickName, password }: AdministratorForm,
) {
  const passwordHash = await hashPassword(password);
  await transact(services, { actor: jobActor('setup') }, async (work) => {
    const { tx } = work;
    const company = await lockRow(tx, 'org', await companyOf(tx));
    if (await hasAdministrator(tx)) throw new Refusal('desktop.error.hasAdministrator');

    await tx
      .updateTable('org')
      .set({ name: companyName, initials: await initialsOf(companyName) })
      .where('id', '=', company.id)
      .execute();
    await tx
      .updateTable('parameter')
      .set({ value: companyName })
      .where('key', '=', builtInParameters.shortName.key)
      .execute();
    const role = await tx
      .selectFrom('role')
      .select('id')
      .where('key', '=', administratorRole)
      .executeTakeFirstOrThrow();
    await insertUser(work, { orgId: company.id, userName, nickName, passwordHash }, [role.id]);
    work.changed('parameter');
  });
}
