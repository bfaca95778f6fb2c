import { formatMoney } from '@renderer/kit/format';

/** Two decimals would hide most of a cost of a few fen. A difference is shown as finely as the cost that it is `of`. */
export function formatPerPiece(yuan: number | null, of = yuan) {
  if (yuan === null) return '-';
  return yuan === 0 || Math.abs(of ?? yuan) >= 0.1 ? formatMoney(yuan) : yuan.toFixed(4);
}

type Figures = Record<'perPiece' | 'expected' | 'difference' | 'excess', number | null>;

const signed = (amount: number | null, text: string) =>
  amount !== null && amount > 0 ? <span className="cost-above">{`+${text}`}</span> : text;

export const perPieceCells = {
  perPiece: ({ perPiece }: Figures) => formatPerPiece(perPiece),
  expected: ({ expected }: Figures) => formatPerPiece(expected),
  difference: ({ difference, expected }: Figures) =>
    signed(difference, formatPerPiece(difference, expected || difference)),
  excess: ({ excess }: Figures) => signed(excess, excess === null ? '-' : formatMoney(excess)),
};
