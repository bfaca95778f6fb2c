import { sql } from 'kysely';

/** In a query, the text that `texts` has for the row's `key`, or else `otherwise`. For what the program knows of its built-in rows. */
export function byKey<Value extends string | null = string>(
  texts: readonly (readonly [key: string, text: Value])[],
  otherwise: unknown,
) {
  const cases = texts.map(([key, text]) => sql`when ${key} then ${text}`);
  return sql<Value>`case "key" ${sql.join(cases, sql` `)} else ${otherwise} end`;
}
