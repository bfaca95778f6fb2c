// What the three logs have in common: reading their columns, and removing entries.
import { sql, type Expression, type SqlBool } from 'kysely';
import type { Message, Translate } from '@shared/core/i18n/messages';
import type { Topic } from '@shared/core/permissions';
import type { LogRemovals } from '@shared/system/logs';
import type { Scope } from '@server/core/auth/scope';
import type { Work } from '@server/core/context';
import { write } from '@server/core/endpoint';
import { notFound } from '@server/core/refusal';

/** `ok` as the wire's `status`. */
export const resultCode = sql<'0' | '1'>`case ok when 1 then '0' else '1' end`;

/** A message that was stored as its key and parameters, in the reader's language. */
export function storedMessage(json: string, t: Translate): string {
  if (!json) return '';
  const { key, params } = JSON.parse(json) as Message;
  return t(key, params);
}

interface Log {
  table: 'operationLog' | 'signInLog' | 'jobLog';
  topic: Topic;
  /** Which entries a scope reaches. By default, all. */
  within?: (scope: Scope) => Expression<SqlBool>;
}

/** The operation log's own entry is written after the handler, so it outlives even the clearing of that log. */
export function serveRemovals({ remove, clean }: LogRemovals, { table, topic, within }: Log) {
  function deletion({ tx, scope, changed }: Work) {
    changed(topic);
    return tx.deleteFrom(table).where(within?.(scope) ?? sql<SqlBool>`1 = 1`);
  }
  return [
    write(remove, async (work, { ids }) => {
      const { numDeletedRows } = await deletion(work).where('id', 'in', ids).executeTakeFirstOrThrow();
      if (Number(numDeletedRows) < new Set(ids).size) throw notFound();
    }),
    write(clean, async (work) => void (await deletion(work).execute())),
  ];
}
