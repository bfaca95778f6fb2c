import { ExpressionWrapper, OperatorNode, sql, type Expression, type SqlBool } from 'kysely';
import type { TableWithId } from './schema';

const ilike = new ExpressionWrapper(OperatorNode.create('ilike'));

/**
 * Whether a column holds `term`, ignoring letter case, with `%` and `_` as plain text.
 * Both databases fold only ASCII, so the term's other letters (Φ, Ø) are folded one by one.
 */
export function contains(column: Expression<unknown>, term: string): Expression<SqlBool> {
  const lower = term.toLowerCase();
  let folded = sql`${column}`;
  for (const letter of new Set(lower)) {
    const upper = letter.toUpperCase();
    if (letter > '\x7f' && upper !== letter && upper.length === 1)
      folded = sql`replace(${folded}, ${upper}, ${letter})`;
  }
  // SQLite's `like` takes these three for one letter.
  if (/[\ufffd-\uffff]/.test(lower)) return sql<SqlBool>`replace(lower(${folded}), ${lower}, '') <> lower(${folded})`;
  return sql<SqlBool>`${folded} ${ilike} ${`%${lower.replace(/[\\%_]/g, '\\$&')}%`} escape '\\'`;
}

/**
 * The same for a table's own column, but searched apart, in that column's index: quicker where the search would
 * otherwise read wide rows, or follow a join for each. True when there is no term.
 */
export function foundIn(table: TableWithId, column: string, term: string | undefined): Expression<SqlBool> {
  if (!term) return sql<SqlBool>`1 = 1`;
  const matching = contains(sql.ref(`found.${column}`), term);
  return sql<SqlBool>`${sql.ref(`${table}.id`)} in (select found.id from ${sql.table(table)} as found where ${matching})`;
}

/** Whether each word of `keyword` is in one of the columns. True when there is no keyword. */
export function matchesWords(columns: readonly Expression<unknown>[], keyword = ''): Expression<SqlBool> {
  const words = keyword.split(/\s+/).filter(Boolean).slice(0, 8);
  const tests = words.map(
    (word) =>
      sql`(${sql.join(
        columns.map((column) => contains(column, word)),
        sql` or `,
      )})`,
  );
  return tests.length > 0 ? sql<SqlBool>`(${sql.join(tests, sql` and `)})` : sql<SqlBool>`1 = 1`;
}

/** The pinyin initials that a name is also found by: 立铣刀 gives "lxd". The tables load on first use. */
export async function initialsOf(name: string): Promise<string> {
  if (!/\p{Script=Han}/u.test(name)) return '';
  const { pinyin } = await import('pinyin-pro');
  return pinyin(name, { pattern: 'first', toneType: 'none', separator: '' }).toLowerCase();
}
