// Cost and expectation per good piece. Both are divided by the same pieces, so work in progress moves them alike.
import type { Fact } from './piece-facts';

type Work = Pick<Fact, 'operationId' | 'cost' | 'cut' | 'rates'>;

/** In hundredths of a fen, or why there is none. An operation with neither a list nor a charge uses no tools. */
export function expectedFor(work: readonly Work[]): number | 'noList' | 'partlyListed' | 'noLives' {
  const made = work.filter(({ cut }) => cut > 0);
  const charged = new Set(work.flatMap(({ operationId, cost }) => (cost > 0 && operationId) || []));
  if (!made.some(({ rates }) => rates)) return 'noList';
  if (made.some(({ rates, operationId }) => !rates && charged.has(operationId ?? 0))) return 'partlyListed';
  const amounts = made.flatMap(({ cut, rates = [] }) => rates.map(({ perPiece }) => cut * (perPiece ?? Number.NaN)));
  return amounts.some(Number.isNaN) ? 'noLives' : amounts.reduce((sum, amount) => sum + amount, 0);
}

export const noFigures = { perPiece: null, expected: null, difference: null, excess: null };

/** `cost` and `excess` are in fen, the others in hundredths of a fen. */
export function perGoodPiece(cost: number, good: number, expectation: ReturnType<typeof expectedFor>) {
  if (good <= 0) return { ...noFigures, remark: 'noOutput' as const };
  const perPiece = Math.round((100 * cost) / good);
  if (typeof expectation === 'string') return { ...noFigures, perPiece, remark: expectation };
  const expected = Math.round(expectation / good);
  const excess = cost - Math.round(expectation / 100);
  return { perPiece, expected, difference: perPiece - expected, excess, remark: null };
}
