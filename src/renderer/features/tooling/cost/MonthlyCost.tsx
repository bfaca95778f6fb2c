// The tool cost by month, on a person's, a machine's or a product's page.
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import { productToolCost, toolCostByMonth } from '@shared/tooling/cost';
import { useRead } from '@renderer/api/queries';
import { Chart } from '@renderer/kit/chart/Chart';
import { chartColours } from '@renderer/kit/chart/chart-data';
import { formatMoney } from '@renderer/kit/format';
import { addressOf, PageLink } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { KeyFigure } from '@renderer/kit/record/KeyFigures';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import type { OfProduct } from '@renderer/features/catalogue/product/ProductPage';
import { formatYuan } from '@renderer/features/stock/reports/cells';
import './cost.css';

type Charged = { holderId: number } | { machineId: number };
type Month = Received<typeof toolCostByMonth>[number];

/** None while nothing was charged in any of them. */
function useMonths(to: Charged) {
  const enabled = useCan()(toolCostByMonth);
  const { data = [] } = useRead(toolCostByMonth, to, { enabled, quiet: true });
  return enabled && data.some(({ cost }) => cost !== 0) ? data : [];
}

type Subject = Charged | { productId: number };

const filtersOf = (to: Subject, first?: Month, last = first) => ({
  ...to,
  by: 'productId' in to ? 'person' : 'product',
  beginTime: first?.firstDay,
  endTime: last?.lastDay,
});

function CostFigures({ to }: { to: Charged }) {
  const t = useT();
  const months = useMonths(to);
  return Object.entries({ thisMonth: months.at(-1), lastMonth: months.at(-2) }).map(
    ([name, month]) =>
      month && (
        <KeyFigure
          key={name}
          label={t(name === 'thisMonth' ? 'cost.monthly.thisMonth' : 'cost.monthly.lastMonth')}
          value={formatMoney(month.cost)}
          link={{ to: 'cost', filters: filtersOf(to, month) }}
        />
      ),
  );
}

/** A month opens the cost report for it. */
function MonthsPanel({ to, months, extra }: { to: Subject; months: readonly Month[]; extra: ReactNode }) {
  const t = useT();
  const navigate = useNavigate();
  if (months.length === 0) return null;
  const title = t('cost.monthly.title');
  return (
    <Panel title={title} extra={extra} className="cost-months">
      <Chart
        kind="columns"
        money
        label={title}
        empty={t('kit.noRows')}
        categories={months.map(({ month }) => month)}
        series={[{ name: t('cost.field.cost'), colour: chartColours.blue, values: months.map(({ cost }) => cost) }]}
        onPick={(index) => void navigate(addressOf('cost', filtersOf(to, months[index])))}
      />
    </Panel>
  );
}

function CostByMonth({ to }: { to: Charged }) {
  const t = useT();
  const months = useMonths(to);
  const all = (
    <PageLink to="cost" filters={filtersOf(to, months[0], months.at(-1))}>
      {t('cost.monthly.report')}
    </PageLink>
  );
  return <MonthsPanel to={to} months={months} extra={all} />;
}

export function ProductCost({ productId }: OfProduct) {
  const t = useT();
  const enabled = useCan()(productToolCost);
  const { data: months = [] } = useRead(productToolCost, { productId }, { enabled, quiet: true });
  const latest = months.at(-1);
  const thisMonth = latest && (
    <PageLink to="cost" filters={filtersOf({ productId }, latest)}>
      {t('cost.thisMonth', { cost: formatYuan(latest.cost) })}
    </PageLink>
  );
  return <MonthsPanel to={{ productId }} months={months} extra={thisMonth} />;
}

type Props = { id: number };

export const PersonCostFigures = ({ id }: Props) => <CostFigures to={{ holderId: id }} />;
export const PersonCost = ({ id }: Props) => <CostByMonth to={{ holderId: id }} />;
export const MachineCostFigures = ({ id }: Props) => <CostFigures to={{ machineId: id }} />;
export const MachineCost = ({ id }: Props) => <CostByMonth to={{ machineId: id }} />;
