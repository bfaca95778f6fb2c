import { session } from '@shared/system/session';
import { jobActor } from '@server/core/auth/actor';
import { hashPassword } from '@server/core/auth/secrets';
import { open } from '@server/core/endpoint';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { companyOf } from '../access/data-scope';
import { requireUnderRate } from '../access/rate-limit';
import { logSignIn } from '../access/sign-in-log';
import { insertUser } from '../users/accounts';
import { requireCaptcha } from './captcha';

/** This route spells the name's field `username`, where the user routes say `userName`. */
function underOwnField(error: unknown): never {
  if (!(error instanceof Refusal) || error.details.field !== 'userName') throw error;
  // A stranger is not told that the name is someone's badge, which would sign them in at a counter.
  if (error.key === 'scanCode.error.clash') {
    const params = { field: { key: 'field.userName' }, value: error.params.value ?? '' } as const;
    throw new Refusal('common.error.taken', params, { field: 'username' });
  }
  throw new Refusal(error.key, error.params, { field: 'username' });
}

/** The new account can do nothing until an administrator enables it and gives it a role. */
export const registerEndpoint = open(session.register, async (context, input) => {
  const { services, settings, language, client } = context;
  if (!settings.registerEnabled) throw new Refusal('account.error.registerOff');
  await requireUnderRate(context, 'password');
  await requireCaptcha(context, input);

  const { username: userName, nickName, phonenumber: phone } = input;
  const passwordHash = await hashPassword(input.password);
  await transact(services, { actor: jobActor('register'), language, client, settings }, async (work) => {
    const orgId = await companyOf(work.tx);
    const user = { orgId, userName, nickName: nickName || userName, phone, passwordHash };
    await insertUser(work, { ...user, enabled: 0, awaitsApproval: 1 }, []);
    await logSignIn(work.tx, context, { userName, orgId }, 'registered');
  }).catch(underOwnField);
});
