import { useEffect, useState } from 'react';
import { hasWords } from '@shared/core/search-text';
import type { Destination } from '../routes';

const longestPattern = 32;

const isChinese = (text: string) => /\p{Script=Han}/u.test(text);
const titlesOf = ({ title, aliases }: Destination) => [title, ...aliases];

/** Gives the ways to type a title in Latin letters. The tables are large, so they load only for a Chinese menu. */
async function loadSpeller(titles: readonly string[]): Promise<(title: string) => string[]> {
  if (!titles.some(isChinese)) return () => [];
  const { pinyin } = await import('pinyin-pro');
  const plain = { toneType: 'none', separator: '', v: true } as const;
  return (title) => (isChinese(title) ? [pinyin(title, { ...plain, pattern: 'first' }), pinyin(title, plain)] : []);
}

/** `named` are the pages that the text surely means. `alike` forgives a slip. Each has the best match first. */
type PageSearch = (text: string) => Record<'named' | 'alike', Destination[]>;

const hasTitle = (page: Destination, text: string) => titlesOf(page).some((title) => hasWords(title, text));

async function indexPages(pages: readonly Destination[]): Promise<PageSearch> {
  const [{ default: Fuse }, spell] = await Promise.all([import('fuse.js'), loadSpeller(pages.flatMap(titlesOf))]);
  const spellings = new Map(pages.map((page) => [page, titlesOf(page).flatMap(spell)]));
  const fuse = new Fuse(pages, {
    threshold: 0.4,
    keys: [
      {
        name: 'title',
        weight: 0.7,
        getFn: (page) => [...titlesOf(page), [...page.trail, page.title].join(' '), ...(spellings.get(page) ?? [])],
      },
      { name: 'path', weight: 0.3 },
    ],
  });
  return (text) => {
    const pattern = text.toLowerCase();
    const ranked = fuse.search(pattern.slice(0, longestPattern)).map(({ item }) => item);
    const isTitled = ({ title }: Destination) => title.toLowerCase() === pattern;
    const isNamed = (page: Destination) =>
      hasTitle(page, text) ||
      [page.path.toLowerCase(), ...(spellings.get(page) ?? [])].some((spelling) => spelling.startsWith(pattern));
    return {
      named: [...new Set([...pages.filter(isTitled), ...ranked, ...pages])].filter(isNamed),
      alike: ranked.filter((page) => !isNamed(page)),
    };
  };
}

/** Until the index has loaded, and if it never does, a title still matches letter for letter. */
export function usePageSearch(pages: readonly Destination[], text: string) {
  const [index, setIndex] = useState<{ search?: PageSearch }>();
  useEffect(() => {
    let current = true;
    indexPages(pages).then(
      (search) => current && setIndex({ search }),
      () => current && setIndex({}),
    );
    return () => void (current = false);
  }, [pages]);
  const found = text ? index?.search?.(text) : undefined;
  return { loading: !index, named: pages.filter((page) => hasTitle(page, text)), alike: [], ...found };
}
