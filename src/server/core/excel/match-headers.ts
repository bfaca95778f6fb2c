// Which of a row's headers names which column.
import { Converter } from 'opencc-js/t2cn';
import type { Layout, LayoutColumn } from './layout';
import { folded } from './tidy';

export const simplified = Converter({ from: 'tw', to: 'cn' });

const brackets = /[([【〔][^)\]】〕]*[)\]】〕]/g;
const afterSlash = /\/[^/]{1,6}$/;
/** Anything longer is a sentence, and not worth looking up. */
const longestHeader = 100;

/** One spelling for `*規格`, `规格：`, and for `Part No.`, `part_number` and `Part #`. */
export const plainHeader = (header: string) =>
  simplified(folded(header))
    .replace(/[*★_.-]|:$/g, '')
    .replace(/(?<=[a-z])(?:number|#)$/, 'no');

const withoutBrackets = (plain: string) => plain.replace(brackets, '').replace(/:$/, '');

/** What a header says in brackets or after a slash. */
export function unitOf(header: string) {
  const text = folded(header).replace(/[*★_]|:$/g, '');
  return [...(text.match(brackets) ?? []), ...(afterSlash.exec(text.replace(brackets, '')) ?? [])].join('');
}

/** The columns that a header may mean, each with its rank: 0 for the column's own label, then its aliases in order. */
type Fits = ReadonlyMap<LayoutColumn, number>;

function indexOf(layout: Layout, keyOf: (name: string) => string) {
  const index = new Map<string, Map<LayoutColumn, number>>();
  for (const column of layout)
    [column.names, ...column.aliases.map((alias) => [alias])].forEach((names, rank) => {
      for (const key of names.map(keyOf).filter(Boolean)) {
        const fits = index.get(key) ?? new Map<LayoutColumn, number>();
        if (!fits.has(column)) index.set(key, fits.set(column, rank));
      }
    });
  return (key: string): Fits | undefined => {
    const own = [...(index.get(key) ?? [])].filter(([, rank]) => rank === 0);
    return own.length > 0 ? new Map(own) : index.get(key);
  };
}

const common = (a?: Fits, b?: Fits) => {
  const both = [...(a ?? [])].filter(([column]) => b?.has(column));
  return both.length > 0 ? new Map(both) : undefined;
};

export interface Match {
  /** Where each column is. More than one place is a doubt. */
  places: Map<LayoutColumn, number[]>;
  /** The headers that fit several columns, by place. */
  undecided: Map<number, LayoutColumn[]>;
  /** The places of headers whose column has a better one. */
  beaten: number[];
}

export function headerMatcher(layout: Layout) {
  const exactly = indexOf(layout, plainHeader);
  const loosely = indexOf(layout, (name) => withoutBrackets(plainHeader(name)));

  /** `型号/规格` is 规格型号, `数量/把` is a quantity, and `名称/规格` may be either. */
  function ofTwoParts(key: string) {
    const [, first = '', second = ''] = /^([^/]+)\/([^/]+)$/.exec(key) ?? [];
    const [a, b] = [loosely(first), loosely(second)];
    if (!b) return loosely(first + second) ?? loosely(second + first) ?? (afterSlash.test(key) ? a : undefined);
    return loosely(first + second) ?? loosely(second + first) ?? common(a, b) ?? (a && new Map([...a, ...b]));
  }

  function fitsOf(header: string): Fits | undefined {
    if (!header || header.length > longestHeader) return undefined;
    const plain = plainHeader(header);
    const key = withoutBrackets(plain);
    // A header in two languages, such as "图号 Drawing number", counts if both name the same column.
    const [, chinese = '', english = ''] = /^([^\0-~]+)([a-z][ -~]*)$/.exec(key) ?? [];
    return exactly(plain) ?? loosely(key) ?? ofTwoParts(key) ?? common(loosely(chinese), loosely(english));
  }

  /** `chosen` places are the user's, and null leaves one out. The other headers share the columns that remain. */
  function match(headers: readonly string[], chosen: ReadonlyMap<number, LayoutColumn | null> = new Map()): Match {
    const places = new Map<LayoutColumn, number[]>();
    const put = (column: LayoutColumn, place: number) => places.set(column, [...(places.get(column) ?? []), place]);
    for (const [place, column] of chosen) if (column) put(column, place);

    const open = headers.flatMap((header, place) => {
      const fits = !chosen.has(place) && fitsOf(header);
      return fits ? { place, fits: [...fits].filter(([column]) => !places.has(column)) } : [];
    });
    // A header gives up a column that a better one has to itself, and may then have another to itself.
    const isBeaten = ([column, rank]: [LayoutColumn, number]) =>
      open.some(({ fits: [only, second] }) => !second && only?.[0] === column && only[1] < rank);
    while (open.some(({ fits }) => fits.some(isBeaten)))
      for (const header of open) header.fits = header.fits.filter((fit) => !isBeaten(fit));

    const { undecided, beaten }: Omit<Match, 'places'> = { undecided: new Map(), beaten: [] };
    for (const { place, fits } of open) {
      const columns = fits.map(([column]) => column);
      if (columns.length > 1) undecided.set(place, columns);
      else if (columns[0]) put(columns[0], place);
      else beaten.push(place);
    }
    return { places, undecided, beaten };
  }

  return { fitsOf, match };
}

export type HeaderMatcher = ReturnType<typeof headerMatcher>;
