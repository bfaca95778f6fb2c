import type { NavItem } from '../routes';

export const longestPattern = 32;

export interface Destination {
  path: string;
  title: string;
  /** The titles of the directories above it. */
  trail: readonly string[];
  external?: boolean;
}

export const destinationsOf = (items: readonly NavItem[], trail: readonly string[] = []): Destination[] =>
  items.flatMap(({ path, title, external, children }) =>
    children ? destinationsOf(children, [...trail, title]) : [{ path, title, trail, external }],
  );

const isChinese = (text: string) => /\p{Script=Han}/u.test(text);

/** Gives the ways to type a title in Latin letters. The tables are large, so they load only for a Chinese menu. */
async function loadSpeller(titles: readonly string[]): Promise<(title: string) => string[]> {
  if (!titles.some(isChinese)) return () => [];
  const { pinyin } = await import('pinyin-pro');
  const plain = { toneType: 'none', separator: '', v: true } as const;
  return (title) => (isChinese(title) ? [pinyin(title, { ...plain, pattern: 'first' }), pinyin(title, plain)] : []);
}

/** A fuzzy search over titles and paths, best match first. */
export async function indexDestinations(destinations: readonly Destination[]) {
  const [{ default: Fuse }, spell] = await Promise.all([
    import('fuse.js'),
    loadSpeller(destinations.map(({ title }) => title)),
  ]);
  const fuse = new Fuse(destinations, {
    threshold: 0.4,
    keys: [
      {
        name: 'title',
        weight: 0.7,
        getFn: ({ title, trail }) => [title, [...trail, title].join(' '), ...spell(title)],
      },
      { name: 'path', weight: 0.3 },
    ],
  });
  return (pattern: string) => fuse.search(pattern.slice(0, longestPattern)).map(({ item }) => item);
}
