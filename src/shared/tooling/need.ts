// How many tools some pieces take. docs/tool-lists.md works an example through.

/** A line of a tool list. */
interface Listed {
  mounted: number;
  edges: number;
  /** Null where the life is not known, and for a lent tool, which has none. */
  piecesPerEdge: number | null;
}

/** In pieces per edge: the list's life, or else the measured one. */
export const expectedLife = (line: Pick<Listed, 'piecesPerEdge'>, measured?: Pick<Listed, 'piecesPerEdge'>) =>
  line.piecesPerEdge ?? measured?.piecesPerEdge ?? null;

/** A life has decimals, and 21 ÷ (3 × 0.7) must not come out above 10. */
export const exact = (figure: number) => Math.round(figure * 1e9) / 1e9;

/** Whole sets, counted in tools. Without a life it is one set. */
export function neededFor({ mounted, edges, piecesPerEdge }: Listed, pieces: number) {
  if (pieces <= 0) return 0;
  return mounted * (piecesPerEdge ? Math.ceil(exact(pieces / (edges * piecesPerEdge))) : 1);
}
