// Which products may be one and the same. Two sizes never are, and nor are two real brands.
import type { Likeness } from '@shared/catalogue/merging';
import { searchKey } from '@shared/core/search-text';
import type { Row } from '@server/core/db/schema';

type Candidate = Pick<Row<'product'>, 'id' | 'nameKey' | 'specificationKey' | 'initials'> & {
  /** Empty for a product that was given no brand. */
  brandKey: string;
};

export const candidateOf = (product: Row<'product'>) => ({ ...product, brandKey: searchKey(product.brandLabel) });

export interface Match {
  firstId: number;
  secondId: number;
  likeness: Likeness;
}

/** Φ10.0 is Φ10. */
const sizeOf = ({ specificationKey }: Candidate) =>
  specificationKey.includes('.')
    ? specificationKey.replace(/(?<=\d)(?:\.0+|(\.\d*[1-9])0+)(?!\d)/g, '$1')
    : specificationKey;

const numbersIn = (name: string) => name.match(/\d+|[二两兩三四五六八]/g)?.join() ?? '';
const lettersOf = (name: string) => name.match(/[\p{L}\p{N}]/gu) ?? [];
const sorted = (name: string) => lettersOf(name).sort().join('');

/** One letter more, fewer or other. */
function isTypo(a: string, b: string) {
  if (Math.abs(a.length - b.length) > 1 || !/^[a-z]{6,}$/.test(a) || !/^[a-z]{6,}$/.test(b)) return false;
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
    (long.length - short.length <= 2 && (isTypo(short, long) || sorted(short) === sorted(long)));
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

/** The earlier products of one size, as far as they could be the same as a further one. */
class Earlier {
  private readonly lists = new Map<string, Candidate[]>();

  add(product: Candidate) {
    for (const key of [
      'any',
      `name ${product.nameKey}`,
      `brand ${product.brandKey}`,
      `both ${product.brandKey} ${product.nameKey}`,
    ]) {
      const list = this.lists.get(key);
      if (list) list.push(product);
      else this.lists.set(key, [product]);
    }
  }

  /** The likeliest first. Among equal names the oldest leads, so that all its repeats are paired with it. */
  *for({ nameKey, brandKey }: Candidate) {
    for (const key of [`both ${brandKey} ${nameKey}`, brandKey ? `both  ${nameKey}` : `name ${nameKey}`])
      yield* this.lists.get(key) ?? [];
    for (const key of brandKey ? [`brand ${brandKey}`, 'brand '] : ['any'])
      yield* this.lists.get(key)?.slice(-mostCompared) ?? [];
  }
}

/** Pairs each product with one earlier look-alike at most, so that ten repeats make nine rows. They come oldest first. */
export function matchesAmong(
  products: readonly Candidate[],
  isDistinct: (firstId: number, secondId: number) => boolean,
) {
  const matches: Match[] = [];
  for (const ofSize of Map.groupBy(products, sizeOf).values()) {
    if (ofSize.length === 1) continue;
    const earlier = new Earlier();
    for (const product of ofSize) {
      for (const other of earlier.for(product)) {
        const likeness = likenessOf(other, product);
        if (!likeness || isDistinct(other.id, product.id)) continue;
        matches.push({ firstId: other.id, secondId: product.id, likeness });
        break;
      }
      earlier.add(product);
    }
  }
  return matches;
}
