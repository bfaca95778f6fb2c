// Whether the latest tools of an operation lasted clearly less than those before. docs/tool-life.md gives the rule, and
// its false-alarm rate.
import { estimateLife, perEdge, type Mounting, type Sample } from './life-estimate';

const fallRule = {
  /** The latest stints that are judged: at least the first of these, and a fall is still one until the second. */
  latest: [3, 10],
  /** The stints before them that establish the life. */
  before: [10, 30],
  /** A fall is at least this share of the established life, and this many standard errors. */
  share: 0.25,
  errors: 4,
  /** Stints may agree by chance, so tools are taken to differ by at least this share of their life. */
  leastSpread: 0.1,
} as const;

const total = (samples: readonly Sample[]) => ({
  tools: samples.reduce((sum, { tools }) => sum + tools, 0),
  pieces: samples.reduce((sum, { pieces }) => sum + pieces, 0),
});

/** `samples` are the finished stints, the earliest first. Both lives are in pieces per edge. */
export function fallIn(samples: readonly Sample[], mounting: Mounting) {
  const [fewest, most] = fallRule.latest;
  for (let count = fewest; count <= most && samples.length - count >= fallRule.before[0]; count += 1) {
    const [latest, before] = [total(samples.slice(-count)), samples.slice(-count - fallRule.before[1], -count)];
    const { piecesPerEdge: established, spread, tools } = estimateLife(before, mounting);
    if (established === null || spread === null) continue;
    const error =
      Math.max(spread, fallRule.leastSpread * established) *
      Math.sqrt(mounting.mounted / latest.tools + mounting.mounted / tools);
    const ceiling = established * (1 - fallRule.share);
    const lately = perEdge(latest, mounting);
    // One tool that broke early drags a mean down by itself, so most of the last ones must be low too.
    const low = samples.slice(-fewest).filter((sample) => perEdge(sample, mounting) <= ceiling);
    if (low.length > fewest / 2 && lately <= Math.min(ceiling, established - fallRule.errors * error))
      return { established, lately: Math.round(lately * 100) / 100, tools: Math.round(latest.tools) };
  }
  return undefined;
}
