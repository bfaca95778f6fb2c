// Which products may be one and the same. Two sizes never are, and nor are two real brands.
import type { Likeness } from '@shared/catalogue/merging';
import { searchKey } from '@shared/core/search-text';
import type { Row } from '@server/core/db/schema';

type Candidate = Pick<Row<'product'>, 'id' | 'nameKey' | 'specificationKey' | 'initials'> & {
  /** Empty for a product that was given no brand. */
  brandKey: string;
  /** Its name's letters in order, once they have been needed. */
  letters?: string;
};

export const candidateOf = (product: Row<'product'>) => ({ ...product, brandKey: searchKey(product.brandLabel) });

export interface Match {
  firstId: number;
  secondId: number;
  likeness: Likeness;
}

type IsDistinct = (firstId: number, secondId: number) => boolean;

/** Φ10.0 is Φ10. */
const sizeOf = ({ specificationKey }: Candidate) =>
  /\.\d*0(?!\d)/.test(specificationKey)
    ? specificationKey.replace(/(?<=\d)(?:\.0+|(\.\d*[1-9])0+)(?!\d)/g, '$1')
    : specificationKey;

const numbersIn = (name: string) => name.match(/\d+|[二两兩三四五六八]/g)?.join() ?? '';
const lettersOf = (product: Candidate) =>
  (product.letters ??=
    product.nameKey
      .match(/[\p{L}\p{N}]/gu)
      ?.sort()
      .join('') ?? product.nameKey);

/** One Latin letter more, fewer or other, after the first. */
function isTypo(a: string, b: string) {
  if (Math.abs(a.length - b.length) > 1 || a.length < 6 || a[0] !== b[0] || !/^[a-z]+$/.test(a + b)) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at += 1;
  return a.slice(at + Number(a.length >= b.length)) === b.slice(at + Number(b.length >= a.length));
}

/**
 * One name holds the other, has its letters in another order, or has a slip in it. In Chinese one other character makes
 * another tool (左旋, 右旋), unless it begins with the same sound: 铰刀 as 绞刀, or as 鉸刀.
 */
function areSimilar(a: Candidate, b: Candidate) {
  const [short, long] = a.nameKey.length <= b.nameKey.length ? [a.nameKey, b.nameKey] : [b.nameKey, a.nameKey];
  const resemble =
    (short.length > 1 && long.includes(short)) ||
    (short.length === long.length && a.initials !== '' && a.initials === b.initials) ||
    (long.length - short.length <= 2 && (lettersOf(a) === lettersOf(b) || isTypo(short, long)));
  return resemble && (numbersIn(short) === '' || numbersIn(short) === numbersIn(long));
}

export const couldBeOne = (a: Candidate, b: Candidate) =>
  (a.brandKey === b.brandKey || !a.brandKey || !b.brandKey) &&
  (a.specificationKey === b.specificationKey || sizeOf(a) === sizeOf(b));

/** Without a size, a name says too little for anything but the same name to count. */
export function likenessOf(a: Candidate, b: Candidate): Likeness | undefined {
  if (!couldBeOne(a, b)) return undefined;
  if (a.nameKey === b.nameKey) return a.brandKey === b.brandKey ? 'same' : 'noBrand';
  return a.specificationKey && areSimilar(a, b) ? 'similarName' : undefined;
}

/** A size such as "-" may be on thousands of products, so each is compared with the latest of the others only. */
const mostCompared = 20;

function append(lists: Map<string, Candidate[]>, key: string, product: Candidate) {
  const list = lists.get(key);
  if (list) list.push(product);
  else lists.set(key, [product]);
}

/** The products are of one size. */
function matchesOfSize(products: readonly Candidate[], isDistinct: IsDistinct) {
  const [byName, byBrand] = [new Map<string, Candidate[]>(), new Map<string, Candidate[]>()];
  const matches: Match[] = [];
  for (const [index, product] of products.entries()) {
    const { id, nameKey, brandKey } = product;
    const isAlike = (other: Candidate) => !!likenessOf(other, product) && !isDistinct(other.id, id);
    const latestOf = (key: string) => byBrand.get(key)?.slice(-mostCompared).find(isAlike);
    // Among equal names the oldest leads, so that all its repeats are paired with it.
    const namesakes = byName.get(nameKey);
    const first =
      namesakes?.find((other) => other.brandKey === brandKey && isAlike(other)) ??
      namesakes?.find(isAlike) ??
      (brandKey
        ? (latestOf(brandKey) ?? latestOf(''))
        : products.slice(Math.max(index - mostCompared, 0), index).find(isAlike));
    const likeness = first && likenessOf(first, product);
    if (likeness) matches.push({ firstId: first.id, secondId: id, likeness });
    append(byName, nameKey, product);
    append(byBrand, brandKey, product);
  }
  return matches;
}

/** Pairs each product with one earlier look-alike at most, so that ten repeats make nine rows. They come oldest first. */
export const matchesAmong = (products: readonly Candidate[], isDistinct: IsDistinct) =>
  [...Map.groupBy(products, sizeOf).values()].flatMap((ofSize) =>
    ofSize.length > 1 ? matchesOfSize(ofSize, isDistinct) : [],
  );
