import { balances, causes, type StatementPart } from '@shared/stock/statement';
import { formatMoney, formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { formatYuan } from './yuan';
import '@renderer/kit/report/reports.css';

interface Props {
  totals: Record<string, number> | undefined;
}

function figuresOf({ totals }: Props, part: StatementPart) {
  const [quantity = 0, value = 0] = [totals?.[`${part}Qty`], totals?.[`${part}Value`]];
  return { quantity: formatNumber(quantity), value, occurred: quantity !== 0 || value !== 0 };
}

/** A balance, and after "in" and "out" those of their causes that occurred. */
const withCauses = (props: Props, balance: (typeof balances)[number]): StatementPart[] => [
  balance,
  ...(balance === 'in' || balance === 'out' ? causes[balance] : []).filter((cause) => figuresOf(props, cause).occurred),
];

/** Opening + in − out = closing, over every page. */
export function StatementSummary(props: Props) {
  const t = useT();
  return (
    <div className="statement-summary">
      {balances.map((balance) => (
        <dl key={balance} className="panel" data-balance={balance}>
          {withCauses(props, balance).map((part) => (
            <div key={part}>
              <dt>{t(`statement.part.${part}`)}</dt>
              <dd>{props.totals && t('statement.pieces', { quantity: figuresOf(props, part).quantity })}</dd>
              <dd>{props.totals && formatYuan(figuresOf(props, part).value)}</dd>
            </div>
          ))}
        </dl>
      ))}
    </div>
  );
}

/** The same, on paper. */
export function StatementCauses(props: Props) {
  const t = useT();
  return (
    <table className="statement-causes">
      <thead>
        <tr>
          <th>{t('statement.cause')}</th>
          <th data-kind="number">{t('field.quantity')}</th>
          <th data-kind="money">{t('field.value')}</th>
        </tr>
      </thead>
      <tbody>
        {balances.flatMap((balance) =>
          withCauses(props, balance).map((part) => (
            <tr key={part} className={part === balance ? 'report-totals' : undefined}>
              <td>{t(`statement.part.${part}`)}</td>
              <td data-kind="number">{figuresOf(props, part).quantity}</td>
              <td data-kind="money">{formatMoney(figuresOf(props, part).value)}</td>
            </tr>
          )),
        )}
      </tbody>
    </table>
  );
}
