import { followingSizes, readSizes } from '@shared/catalogue/read-sizes';
import { sizeKeys, type Sizes } from '@shared/catalogue/sizes';

/** The sizes to save: those that are given, and for the rest whatever follows from the specification. */
export function sizesToSave(specification: string, given: Partial<Sizes>, before?: Sizes & { specification: string }) {
  const stated = readSizes(specification).sizes;
  const own = sizeKeys.filter((key) => given[key] !== undefined).map((key) => [key, given[key]]);
  return {
    ...(before ? followingSizes({ ...before }, readSizes(before.specification).sizes, stated) : stated),
    ...(Object.fromEntries(own) as Partial<Sizes>),
  };
}
