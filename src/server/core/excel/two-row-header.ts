// A header in two rows: groups such as 结存 above, and their columns such as 数量 and 金额 below.
import type { HeaderMatcher } from './match-headers';
import { isOwn, isRepeated } from './merged-cells';
import type { Grid } from './open-file';

/** One text for each column, if these two rows are such a header. `cells` are those of the lower row. */
export function twoRowHeader(
  upper: readonly string[],
  lower: readonly string[],
  cells: Grid['rows'][number] | undefined,
  { fitsOf }: HeaderMatcher,
) {
  const columns = Array.from({ length: Math.max(upper.length, lower.length) }, (_, place) => {
    const start = upper.findLastIndex((text, at) => at <= place && text);
    return { place, start, group: upper[start] ?? '', own: isOwn(cells?.[place]) ? (lower[place] ?? '') : '' };
  });
  const below = columns.filter(({ own }) => own);
  const groups = Map.groupBy(below, ({ start }) => start);
  const plain = columns.filter(({ place, own }) => !own && fitsOf(upper[place] ?? ''));
  // Without merged cells, as in a CSV file, only units or a group of several columns tell it from a record.
  const isHeader =
    plain.some(({ place }) => isRepeated(cells?.[place])) ||
    (plain.length > 0 && below.every(({ own }) => /^[(（].+[)）]$/.test(own))) ||
    (plain.length > 0 && below.every(({ start }) => start >= 0 && (groups.get(start)?.length ?? 0) > 1));
  if (!isHeader || below.length === 0 || below.some(({ own }) => /^\d/.test(own))) return undefined;

  const knownAs = ({ group, own }: (typeof columns)[number]) => [group + own, own + group, own].find(fitsOf);
  return columns.map((column) => {
    const { place, start, group, own } = column;
    if (!own) return upper[place] ?? '';
    // 含税 and 未税 are two prices, but the 金额 beside a 数量 is no second stock.
    const isKindOfGroup = group && !groups.get(start)?.some(knownAs);
    return knownAs(column) ?? (isKindOfGroup ? `${group}(${own.replace(/[()（）]/g, '')})` : `${group} ${own}`.trim());
  });
}
