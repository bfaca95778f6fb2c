import { ExpressionWrapper, OperatorNode, sql, type Expression, type SqlBool } from 'kysely';
import { searchKey, sizeSigns, wordsOf } from '@shared/core/search-text';
import type { TableWithId } from './schema';

const ilike = new ExpressionWrapper(OperatorNode.create('ilike'));

const anywhere = (term: string) => `%${term.replace(/[\\%_]/g, '\\$&')}%`;

/** Whether a stored key holds another. Keys have one spelling, so there is nothing to fold. */
export const holdsKey = (column: Expression<unknown>, key: string) =>
  sql<SqlBool>`${column} like ${anywhere(key)} escape '\\'`;

export const allOf = (tests: readonly Expression<SqlBool>[]) =>
  tests.length > 0 ? sql<SqlBool>`(${sql.join(tests, sql` and `)})` : sql<SqlBool>`1 = 1`;

export const anyOf = (tests: readonly Expression<SqlBool>[]) => sql<SqlBool>`(${sql.join(tests, sql` or `)})`;

/** For an `order by`: Z2 before Z10. It is worked out for each row, so a large table stores its `sortKey` instead. */
export const naturally = (text: Expression<unknown>) => sql<string>`sort_key(${text})`;

/**
 * Whether a column holds `term`, ignoring letter case, with `%` and `_` as plain text.
 * Both databases fold only ASCII, so the term's other letters (Φ, Ø) are folded one by one.
 */
function contains(column: Expression<unknown>, term: string): Expression<SqlBool> {
  const lower = term.toLowerCase();
  let folded = sql`${column}`;
  for (const letter of new Set(lower)) {
    const upper = letter.toUpperCase();
    if (letter > '\x7f' && upper !== letter && upper.length === 1)
      folded = sql`replace(${folded}, ${upper}, ${letter})`;
  }
  // SQLite's `like` takes these three for one letter.
  if (/[\ufffd-\uffff]/.test(lower)) return sql<SqlBool>`replace(lower(${folded}), ${lower}, '') <> lower(${folded})`;
  return sql<SqlBool>`${folded} ${ilike} ${anywhere(lower)} escape '\\'`;
}

/** A word is found as it was typed, without its full width, and, if it names a size, under any of the size's signs. */
function containsWord(column: Expression<unknown>, word: string) {
  const tests = [...new Set([word, word.normalize('NFKC')])].map((spelling) => contains(column, spelling));
  const key = searchKey(word);
  if (!/(?<![a-z])d\d|\dx\d/.test(key)) return anyOf(tests);
  let folded = sql`${column}`;
  for (const [letter, signs] of Object.entries(sizeSigns))
    for (const sign of key.includes(letter) ? signs : '')
      folded = sql`replace(${folded}, ${sql.lit(sign)}, ${sql.lit(letter)})`;
  return anyOf([...tests, contains(folded, key)]);
}

/** Whether each word of `keyword` is in one of the columns. True when there is no keyword. */
export const matchesWords = (columns: readonly Expression<unknown>[], keyword?: string): Expression<SqlBool> =>
  allOf(wordsOf(keyword).map((word) => anyOf(columns.map((column) => containsWord(column, word)))));

/**
 * The same for a table's own column, but searched apart, in that column's index: quicker where the search would
 * otherwise read wide rows, or follow a join for each.
 */
export function foundIn(table: TableWithId, column: string, keyword: string | undefined): Expression<SqlBool> {
  if (!keyword) return sql<SqlBool>`1 = 1`;
  const matching = matchesWords([sql.ref(`found.${column}`)], keyword);
  return sql<SqlBool>`${sql.ref(`${table}.id`)} in (select found.id from ${sql.table(table)} as found where ${matching})`;
}

/** The pinyin initials that a name is also found by: 立铣刀 gives "lxd". The tables load on first use. */
export async function initialsOf(name: string): Promise<string> {
  if (!/\p{Script=Han}/u.test(name)) return '';
  const { pinyin } = await import('pinyin-pro');
  return pinyin(name, { pattern: 'first', toneType: 'none', separator: '' }).toLowerCase();
}
