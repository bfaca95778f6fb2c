// Which of an operation's products are worth comparing.
import type { Life } from '../../life/lives';

export type Pair = readonly [Life, Life];

interface Catalogue {
  isListed: (life: Life) => boolean;
  categoryOf: (life: Life) => number | undefined;
}

/**
 * Each product that is not listed is set against the one that does its job today: one that it stands in for, or else the
 * one of its category that came just before or after it. Two listed products do two jobs, however alike they are.
 */
export function pairsOf(lives: readonly Life[], { isListed, categoryOf }: Catalogue): Pair[] {
  const used = lives
    .filter(({ tools }) => tools > 0)
    .sort((a, b) => +isListed(b) - +isListed(a) || b.lastTakenAt - a.lastTakenAt || a.productId - b.productId);
  const gap = (a: Life, b: Life) => Math.max(a.firstTakenAt - b.lastTakenAt, b.firstTakenAt - a.lastTakenAt);
  const isOneOff = ({ stints }: Life) => stints < 2;

  return used.flatMap((life, index): Pair[] => {
    if (isListed(life)) return [];
    const before = used.slice(0, index);
    const standIn = before.find(({ position }) => position === life.position);
    // A single stray take lies before or after anything, and tells of no succession.
    const [neighbour] = before
      .filter((other) => categoryOf(other) === categoryOf(life) && gap(other, life) > 0)
      .filter((other) => !isOneOff(other) && !isOneOff(life))
      .sort((a, b) => gap(a, life) - gap(b, life));
    const rival = standIn ?? neighbour;
    return rival ? [[rival, life]] : [];
  });
}
