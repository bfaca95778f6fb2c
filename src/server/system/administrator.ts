import { administratorRole } from '@shared/core/permissions';
import { builtInParameters } from '@shared/system/parameters';
import type { AdministratorForm } from '@shared/system/session';
import { users } from '@shared/system/users';
import { jobActor } from '@server/core/auth/actor';
import { hashPassword } from '@server/core/auth/secrets';
import type { Services } from '@server/core/context';
import { lockRow, saveEdit } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { initialsOf } from '@server/core/db/text-search';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { administrators } from './access/actors';
import { companyOf } from './access/data-scope';
import { replacePassword } from './access/sessions';
import { logOperation } from './requests/operation-log';
import { insertUser } from './users/accounts';

export const administratorNames = async (db: Db) =>
  (await administrators(db).select('userName').orderBy('user.id').execute()).map(({ userName }) => userName);

export const hasAdministrator = async (db: Db) => (await administratorNames(db)).length > 0;

/** Names the company and creates its first administrator. Refused once there is one. */
export async function createAdministrator(
  services: Services,
  { companyName, userName, nickName, password }: AdministratorForm,
) {
  const passwordHash = await hashPassword(password);
  await transact(services, { actor: jobActor('setup'), anyClock: true }, async (work) => {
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

/** Lets an administrator back in. No route calls it: only someone with access to the factory's data can. */
export async function resetAdministrator(
  services: Services,
  { userName, password }: { userName: string; password: string },
  origin: 'command line' | 'desktop app',
) {
  const started = performance.now();
  const passwordHash = await hashPassword(password);
  // The space keeps the log's name for it apart from any user's.
  const actor = jobActor(origin);
  await transact(services, { actor, anyClock: true }, async (work) => {
    const { tx, now } = work;
    const named = await administrators(tx).where('signInName', '=', userName.toLowerCase()).executeTakeFirst();
    if (!named) {
      const names = (await administratorNames(tx)).join(', ');
      throw new Refusal('desktop.error.notAnAdministrator', { name: userName, names });
    }
    const user = await lockRow(tx, 'user', named.id);
    await saveEdit(tx, 'user', user, { enabled: 1 });
    await replacePassword(work, user, passwordHash);
    const input = { userId: user.id, userName: user.userName };
    await logOperation(tx, { route: users.resetPassword, actor, url: origin, ip: '', input, at: now, started });
    work.changed('log');
  });
}
