import type { ReactNode } from 'react';
import { productTitle } from '@shared/catalogue/products';
import { formatMoney, formatNumber, formatUnitPrice } from '@renderer/kit/format';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { inWholeYuan, type Comparison } from './sentences';

type Side = Comparison['sides'][0];

function toolArithmetic({ price, mounted, edges, piecesPerEdge, regrinding }: Side) {
  const [paid, life] = [formatUnitPrice(price), formatNumber(piecesPerEdge ?? 0)];
  if (!regrinding) return `${paid} × ${mounted} ÷ (${edges} × ${life})`;
  const { times } = regrinding;
  const [regrind, later] = [formatUnitPrice(regrinding.price), formatNumber(regrinding.piecesPerEdge)];
  return `(${paid} + ${times} × ${regrind}) × ${mounted} ÷ (${edges} × (${life} + ${times} × ${later}))`;
}

const noted = (figure: string, note: string) => (
  <>
    {figure} <small className="muted">{note}</small>
  </>
);

/** The two products side by side, with the arithmetic of each figure. */
export function Figures({ comparison }: { comparison: Comparison }) {
  const t = useT();
  const { sides, cycleTime, hourlyRate, difference, yearlySaving, yearlyPieces, scaledFromDays } = comparison;
  const tooFew = t('comparison.verdict.tooFew');
  const cost = (yuan: number | null, arithmetic: string) =>
    yuan === null ? '-' : noted(formatUnitPrice(yuan), `= ${arithmetic}`);
  const line = (label: string, cell: (side: Side) => ReactNode, className?: string) => (
    <tr className={className}>
      <th scope="row">{label}</th>
      {sides.map((side) => (
        <td key={side.productId}>{cell(side)}</td>
      ))}
    </tr>
  );

  return (
    <>
      <table className="comparison-figures">
        <thead>
          <tr>
            <td />
            {sides.map((side) => (
              <th key={side.productId} scope="col">
                <RecordLink kind="product" id={side.productId}>
                  {productTitle(side)}
                </RecordLink>{' '}
                {side.isListed && <ColourTag colour="blue">{t('comparison.listed')}</ColourTag>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {line(t('comparison.row.life'), ({ piecesPerEdge, spread, tools }) =>
            noted(
              piecesPerEdge === null ? tooFew : `${formatNumber(piecesPerEdge)} ± ${formatNumber(spread ?? 0)}`,
              t('comparison.fromTools', { tools: formatNumber(tools) }),
            ),
          )}
          {line(t('comparison.row.seconds'), ({ seconds, reports }) =>
            noted(seconds === null ? tooFew : formatNumber(seconds), t('comparison.fromReports', { reports })),
          )}
          {line(t('comparison.row.price'), ({ price, isPricePaid }) =>
            noted(formatUnitPrice(price), t(isPricePaid ? 'comparison.pricePaid' : 'comparison.priceListed')),
          )}
          {line(t('comparison.row.toolCost'), (side) => cost(side.toolCost, toolArithmetic(side)))}
          {line(t('comparison.row.machineCost'), ({ machineCost, seconds }) =>
            cycleTime === 'counted'
              ? cost(machineCost, `${formatNumber(seconds ?? 0)} × ${formatMoney(hourlyRate)} ÷ 3600`)
              : t('comparison.leftOut'),
          )}
          {line(
            t('comparison.row.total'),
            ({ total }) => (total === null ? '-' : formatUnitPrice(total)),
            'comparison-total',
          )}
        </tbody>
      </table>
      {difference && yearlySaving && (
        <p>
          {t('comparison.arithmetic', {
            difference: formatUnitPrice(difference.amount),
            least: formatUnitPrice(difference.least),
            most: formatUnitPrice(difference.most),
            pieces: formatNumber(yearlyPieces),
            amount: inWholeYuan(yearlySaving.amount),
          })}{' '}
          {scaledFromDays && t('comparison.scaled', { days: scaledFromDays })}
        </p>
      )}
      <p className="muted">{t('comparison.rule')}</p>
    </>
  );
}
