// A tool's life from its stints, in pieces per edge.

/** Below either of these, a life is "too few". A set is the tools that are mounted together. */
export const fewestSets = 5;
export const fewestStints = 3;

/** So is one whose stints disagree so much that its standard error is more than this part of it. */
const widestError = 0.15;

/** A few stints may agree by chance, so their standard error assumes that tools differ by at least this much. */
const cautiousSpread = { ofLife: 0.25, belowStints: 6 };

/** Tools that were used up, and the pieces that they made between them. */
export interface Sample {
  tools: number;
  pieces: number;
}

export interface Mounting {
  mounted: number;
  edges: number;
}

/** The last three are in pieces per edge, and null while there are too few. */
export interface Estimate extends Sample {
  stints: number;
  piecesPerEdge: number | null;
  /** The standard deviation of one set's life. */
  spread: number | null;
  standardError: number | null;
}

export const perEdge = ({ tools, pieces }: Sample, { mounted, edges }: Mounting) =>
  (pieces * mounted) / (tools * edges);

const hundredths = (amount: number) => Math.round(amount * 100) / 100;

/**
 * The life is a ratio of sums, so that a box of ten weighs ten times as much as one tool, and leftovers that pass from
 * one stint to the next cancel out. A stint of k sets gives a mean of k lives, whose variance is one life's ÷ k.
 */
export function estimateLife(samples: readonly Sample[], mounting: Mounting): Estimate {
  const tools = samples.reduce((sum, sample) => sum + sample.tools, 0);
  const pieces = samples.reduce((sum, sample) => sum + sample.pieces, 0);
  const [sets, stints] = [tools / mounting.mounted, samples.length];
  const behind = { tools: hundredths(tools), pieces: hundredths(pieces), stints };
  const life = perEdge({ tools, pieces }, mounting);
  const tooFew = { ...behind, piecesPerEdge: null, spread: null, standardError: null };
  if (sets < fewestSets || stints < fewestStints || hundredths(life) === 0) return tooFew;

  const squares = samples.reduce(
    (sum, sample) => sum + (sample.tools / mounting.mounted) * (perEdge(sample, mounting) - life) ** 2,
    0,
  );
  const spread = Math.sqrt(squares / (stints - 1));
  if (spread / Math.sqrt(sets) > widestError * life) return tooFew;
  const assumed = stints < cautiousSpread.belowStints ? Math.max(spread, cautiousSpread.ofLife * life) : spread;
  return {
    ...behind,
    piecesPerEdge: hundredths(life),
    spread: hundredths(spread),
    standardError: hundredths(assumed / Math.sqrt(sets)),
  };
}
