import type { Sent } from '@shared/core/api/route';
import { profile } from '@shared/system/profile';
import { isOwnBackend } from '@renderer/api/backend';
import { call } from '@renderer/api/call';
import { ApiError } from '@renderer/api/error';

const route = profile.changePassword;

/** A backend that read the passwords refuses them in Chinese. One that found none crashes, in Java's words or none. */
const foundNoPasswords = (error: unknown) =>
  error instanceof ApiError && error.reply.code === 500 && !/\p{Script=Han}/u.test(error.reply.msg ?? '');

/** Before v3.6.6 another backend reads the passwords only from the query. Addresses get logged, so that comes second. */
export async function changePassword(passwords: Sent<typeof route>) {
  try {
    await call(route, passwords, { quiet: true });
  } catch (error) {
    if (isOwnBackend() || !foundNoPasswords(error)) throw error;
    await call({ ...route, body: 'query' }, passwords, { quiet: true });
  }
}
