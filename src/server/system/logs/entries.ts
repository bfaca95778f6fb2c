// How the columns that the logs have in common are read.
import { sql } from 'kysely';
import type { Message, Translate } from '@shared/core/i18n/messages';

/** `ok` as the wire's `status`. */
export const resultCode = sql<'0' | '1'>`case ok when 1 then '0' else '1' end`;

/** A message that was stored as its key and parameters, in the reader's language. */
export function storedMessage(json: string, t: Translate): string {
  if (!json) return '';
  const { key, params } = JSON.parse(json) as Message;
  return t(key, params);
}
