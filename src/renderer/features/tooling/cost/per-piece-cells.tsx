import { formatMoney } from '@renderer/kit/format';

/** Two decimals would hide most of a cost of a few fen. */
export function formatPerPiece(yuan: number | null) {
  if (yuan === null) return '-';
  return yuan === 0 || Math.abs(yuan) >= 0.1 ? formatMoney(yuan) : yuan.toFixed(4);
}

type Figures = Record<'perPiece' | 'expected' | 'difference' | 'excess', number | null>;

const signed = (amount: number | null, text: string) =>
  amount !== null && amount > 0 ? <span className="cost-above">{`+${text}`}</span> : text;

export const perPieceCells = {
  perPiece: ({ perPiece }: Figures) => formatPerPiece(perPiece),
  expected: ({ expected }: Figures) => formatPerPiece(expected),
  difference: ({ difference }: Figures) => signed(difference, formatPerPiece(difference)),
  excess: ({ excess }: Figures) => signed(excess, excess === null ? '-' : formatMoney(excess)),
};
