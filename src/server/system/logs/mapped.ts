import { sql } from 'kysely';

/** A stored code as the reader's word for it, inside the query, so that a list can be searched and sorted by the word. */
export function mapped(column: string, words: readonly (readonly [code: string, word: string])[]) {
  const cases = words.map(([code, word]) => sql`when ${code} then ${word}`);
  return sql<string>`case ${sql.ref(column)} ${sql.join(cases, sql` `)} else ${sql.ref(column)} end`;
}
