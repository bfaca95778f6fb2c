// What a module declares so that its records are found by the search box, and opened by a scan on any page.
import { sql, type Expression } from 'kysely';
import type { Route } from '@shared/core/api/route';
import { mostHits, type FoundKind } from '@shared/system/find';
import type { CodeKind } from '@shared/system/scan-codes';
import type { Reading } from '@server/core/context';

export interface Found {
  id: number;
  code?: string;
  title: string;
  /** The parts of its second line. Empty ones are left out. */
  facts: (string | false | null)[];
  /** The text is its whole name or number. */
  exact?: number;
}

export interface Scan {
  /** As `asScanned` gives it. */
  text: string;
  /** The records that own it among the `scanCodes`. */
  idsOf: (kind: CodeKind) => number[];
}

export interface Guarded {
  kind: FoundKind;
  /** The route that shows the same. Its permission is needed, and its data scope is the `Reading`'s. */
  shownBy: Pick<Route, 'permission' | 'scope'>;
}

export interface Finder extends Guarded {
  /** The best `searchLimit` matches, best first. */
  search?: (reading: Reading, text: string) => Promise<Found[]>;
  /** The records in scope that have this code. */
  scan?: (reading: Reading, scan: Scan) => Promise<Found[]>;
  /** To a caller who may not see the record, its code is an unknown one. */
  secret?: boolean;
  /** Its codes are typed freely and may repeat another record's, which a scan then opens instead. */
  yields?: boolean;
}

/** A part of the second line that a higher module adds, or that takes other rights than the record's name. */
export interface FoundFact extends Guarded {
  describe: (reading: Reading, ids: readonly number[]) => Promise<Map<number, string>>;
}

declare module '@server/core/module' {
  interface Module {
    finders?: readonly Finder[];
    foundFacts?: readonly FoundFact[];
  }
}

/** One more than is shown, to tell that there are more. */
export const searchLimit = mostHits + 1;

/** Selects `Found.exact`. */
export function exactly(text: string, ...columns: Expression<unknown>[]) {
  const lowered = columns.map((column) => sql`lower(${column})`);
  return sql<number>`case when lower(${text.normalize('NFKC')}) in (${sql.join(lowered)}) then 1 else 0 end`.as(
    'exact',
  );
}

/** A `scan` for one of the `scanCodes`. */
export const ownedAs =
  (kind: CodeKind, describe: (reading: Reading, ids: number[]) => Promise<Found[]>): Finder['scan'] =>
  async (reading, { idsOf }) =>
    idsOf(kind).length > 0 ? describe(reading, idsOf(kind)) : [];

/** The spellings to look up in the index of a code that is not among the `scanCodes`. Caps Lock inverts a scan's case. */
export const spellingsOf = ({ text }: Scan) => [
  text,
  text.toUpperCase(),
  text.replace(/[a-z]/gi, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase())),
];
