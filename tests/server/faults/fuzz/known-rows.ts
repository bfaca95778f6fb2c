import { routeKey, type Route } from '@shared/core/api/route';
import type { Random } from '../../seeded/random';

export type Fields = Record<string, unknown>;

export const isRecord = (value: unknown): value is Fields =>
  !!value && Object.getPrototypeOf(value) === Object.prototype;

const mostKept = 60;
const wordsOf = (path: string) => path.split('/').filter((word) => word && !word.startsWith(':'));

function sharedStart(one: string[], other: string[]) {
  const differs = one.findIndex((word, index) => word !== other[index]);
  return differs < 0 ? one.length : differs;
}

/** The objects seen in answers so far. Inputs borrow their values, and so reach real rows. */
export function knownRows(random: Random) {
  const sources = new Map<string, { words: string[]; depth: number; rows: Fields[] }>();
  const values = new Map<string, unknown[]>();

  function keep<Item>(items: Item[], item: Item) {
    items[items.length < mostKept ? items.length : random.between(0, mostKept - 1)] = item;
  }

  function learn(route: Route, answer: unknown, at = '') {
    if (Array.isArray(answer)) for (const item of answer) learn(route, item, at);
    if (!isRecord(answer)) return;
    const { rowKey = 'id' } = (route as { table?: { rowKey: string } }).table ?? {};
    const key = routeKey(route) + at;
    const source = sources.get(key) ?? { words: wordsOf(route.path), depth: at.split('.').length, rows: [] };
    if (at) keep(sources.set(key, source).get(key)?.rows ?? [], { id: answer[rowKey], ...answer });
    for (const [name, value] of Object.entries(answer)) {
      if (typeof value === 'object') learn(route, value, `${at}.${name}`);
      else if (value !== '' && value !== undefined)
        keep(values.get(name) ?? values.set(name, []).get(name) ?? [], value);
    }
  }

  /** A row that is likely to suit an input with these fields: it has many of them, and comes from a route nearby. */
  function rowFor(route: Route, names: string[]): Fields {
    const words = wordsOf(route.path);
    const source = random.weighted([...sources.values()], ({ rows: [row], depth, words: theirs }) => {
      const common = names.filter((name) => name in row || name.slice(0, -1) in row).length;
      return common && (common ** 3 * 25 ** Math.max(sharedStart(words, theirs) - 1, 0)) ** 2 / depth ** 4;
    });
    return random.pick(source?.rows ?? []) ?? {};
  }

  return { learn, rowFor, valueOf: (name: string) => random.pick(values.get(name) ?? []) };
}

export type KnownRows = ReturnType<typeof knownRows>;
