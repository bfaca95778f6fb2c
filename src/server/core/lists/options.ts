import { sql, type AliasableExpression, type Expression, type SqlBool } from 'kysely';
import { mostOptions, type OptionsRoute } from '@shared/core/api/options';
import type { Reading } from '../context';
import { matchesWords, naturally } from '../db/text-search';
import { read } from '../endpoint';
import { listed } from './filters';

interface Candidate {
  value: number;
  label: string;
  /** Tells like-named records apart: a specification, a code. */
  hint: string;
  /** Searched but not shown, such as pinyin initials. */
  terms: string;
  /** A disabled record is not offered, but is still named where it has already been chosen. */
  enabled: number;
}

/**
 * Serves a picker from a query of everything that the caller may choose. `order` is for one with thousands of
 * candidates, whose labels would take too long to sort naturally; it names their selected fields as `list.…`.
 */
export const serveOptions = (
  route: OptionsRoute,
  candidates: (reading: Reading) => AliasableExpression<Candidate>,
  order: (keyword: string | undefined) => Expression<unknown>[] = () => ['label', 'hint'].map(listed).map(naturally),
) =>
  read(route, async (reading, { keyword, ids }) => {
    const test = ids
      ? sql<SqlBool>`${listed('value')} in (${sql.join(ids)})`
      : sql<SqlBool>`${listed('enabled')} = 1 and ${matchesWords(['label', 'hint', 'terms'].map(listed), keyword)}`;
    const query = sql<Candidate>`select * from ${candidates(reading).as('list')} where ${test}
      order by ${sql.join(order(keyword))}, value limit ${ids?.length ?? mostOptions}`;
    return (await query.execute(reading.db)).rows;
  });
