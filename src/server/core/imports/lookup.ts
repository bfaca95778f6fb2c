// Finding a record by what a person typed for it.
import { folded } from '../excel/tidy';
import { type ImportColumns } from './columns';
import { withPauses, type Line, type Sheet } from './sheet';

export type Lookup<Found> = (typed: string) => Found[];

/** Several texts as one name. */
export const compositeName = (...parts: string[]) => parts.join('\0');

/** Those with exactly this name, or else those whose name differs only in letter case, width or spaces. */
export async function lookupOf<Found>(
  records: readonly Found[],
  namesOf: (record: Found) => string[],
): Promise<Lookup<Found>> {
  const index = new Map<string, Set<Found>>();
  for await (const record of withPauses(records))
    for (const name of namesOf(record).filter(Boolean).map(folded))
      index.set(name, (index.get(name) ?? new Set()).add(record));
  return (typed) => {
    const alike = [...(index.get(folded(typed)) ?? [])];
    const exact = alike.length > 1 ? alike.filter((record) => namesOf(record).includes(typed)) : [];
    return exact.length > 0 ? exact : alike;
  };
}

/**
 * The one record that a cell names. Where several have that name, `current` decides, since an export shows no more
 * than the name.
 */
export function onlyMatch<C extends ImportColumns, Found extends { id: number }>(
  line: Line<C>,
  column: keyof C & string,
  value: string,
  found: readonly Found[],
  current?: number | null,
): Found | undefined {
  const one = found.length === 1 ? found[0] : found.find(({ id }) => id === current);
  return one ?? line.refuse(column, found.length === 0 ? 'excel.error.unknown' : 'excel.error.several', { value });
}

/** The record that a cell names, if the cell is filled. */
export function named<C extends ImportColumns, Found extends { id: number }>(
  line: Line<C>,
  column: keyof C & string,
  lookup: Lookup<Found>,
  current?: number | null,
): Found | undefined {
  const value: unknown = line.values[column];
  return typeof value === 'string' ? onlyMatch(line, column, value, lookup(value), current) : undefined;
}

/** The record that a row's key names, or none if it is new. No other row may name it too. */
export function existingRecord<C extends ImportColumns, Found extends { id: number }>(
  sheet: Sheet<C>,
  line: Line<C>,
  column: keyof C & string,
  lookup: Lookup<Found>,
): Found | undefined {
  const value: unknown = line.values[column];
  if (typeof value !== 'string') return undefined;
  const stored = lookup(value).length > 0 ? named(line, column, lookup) : undefined;
  sheet.claim(line, column, stored ? ['stored', stored.id] : [value], value);
  return stored;
}
