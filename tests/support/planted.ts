// Secrets that a test puts into a factory, to look for them afterwards.
import { counter } from '@shared/crib/counter';
import { apiKeys } from '@shared/system/api-keys';
import { badges } from '@shared/system/badges';
import { deviceSession, pairedDevices, pins } from '@shared/system/pairing';
import { profile } from '@shared/system/profile';
import { session } from '@shared/system/session';
import { users } from '@shared/system/users';
import { clientOver, type Client, type Fetch } from './client';

type Server = { admin: Client; send: Fetch; companyId: number };
type Operator = { id: number; userName: string };

export async function plantAccess({ admin, send, companyId }: Server, { id: userId, userName: username }: Operator) {
  const anonymous = clientOver(send);
  const passwords = {
    first: 'first-Planted-1',
    reset: 'reset-Planted-2',
    own: 'own-Planted-3',
    wrong: 'wrong-Planted-4',
  };
  await admin.call(users.add, {
    userName: 'planted',
    nickName: 'Planted',
    deptId: companyId,
    password: passwords.first,
  });
  await admin.call(users.resetPassword, { userId, password: passwords.reset }, { 'idempotency-key': 'reset' });
  await anonymous.attempt(session.signIn, { username, password: passwords.wrong });
  const { access_token: sessionToken } = await anonymous.call(session.signIn, { username, password: passwords.reset });
  const worker = clientOver(send, sessionToken);
  await worker.call(profile.changePassword, { oldPassword: passwords.reset, newPassword: passwords.own });
  const { code: personalCode } = await worker.call(session.personalCode);

  const { key: apiKey } = await admin.call(apiKeys.add, { name: 'ERP', userId }, { 'idempotency-key': 'key' });
  await clientOver(send, apiKey).call(session.info);

  const order = { userIds: [userId], withPins: true };
  const [{ code, pin: firstPin }] = (await admin.call(badges.issue, order, { 'idempotency-key': 'issue' })).people;
  const [badge, ownPin] = [code ?? '', '73915428'];
  await worker.call(pins.own, { pin: ownPin }, { 'idempotency-key': 'pin' });
  const { code: pairingSecret, token: counterToken } = await anonymous.call(deviceSession.newCode, { kind: 'counter' });
  await admin.call(pairedDevices.pair, { kind: 'counter', pairingSecret, name: 'Counter', orgId: companyId });
  const { token: screenToken } = await admin.call(pairedDevices.pairOwn, { name: 'Screen', orgId: companyId });
  const workerToken = (await clientOver(send, counterToken).call(deviceSession.signIn, { badge }))?.access_token;
  await admin.call(counter.scan, { text: badge, mode: 'take' }, { 'idempotency-key': 'scan' });

  // Slips of the hand: a PIN where the badge belongs, and a badge scanned into a form.
  await clientOver(send, counterToken).attempt(deviceSession.signIn, { badge: ownPin });
  await admin.attempt(users.edit, { userId, userName: username, nickName: badge, deptId: companyId, badge });
  const tokens = { sessionToken, counterToken, screenToken, workerToken, apiKey };
  return { ...passwords, ...tokens, personalCode, badge, firstPin, ownPin, userId };
}

/** The names of those that a text holds. */
export const secretsIn = (text: string, secrets: Record<string, unknown>) =>
  Object.entries(secrets)
    // A short PIN can be part of a time by chance.
    .filter(([, secret]) =>
      /^\d+$/.test(String(secret))
        ? new RegExp(`(?<![\\d.])${String(secret)}(?!\\d)`).test(text)
        : text.includes(String(secret)),
    )
    .map(([name]) => name);
