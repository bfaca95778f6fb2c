import dayjs from 'dayjs';
import { useNavigate } from 'react-router-dom';
import { dateFormat } from '@shared/core/time';
import { productToolCost } from '@shared/tooling/cost';
import { useRead } from '@renderer/api/queries';
import { Chart } from '@renderer/kit/chart/Chart';
import { chartColours } from '@renderer/kit/chart/chart-data';
import { addressOf, PageLink } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import type { OfProduct } from '@renderer/features/catalogue/product/ProductPage';
import { formatYuan } from '@renderer/features/stock/reports/cells';
import './cost.css';

/** On a product's page. A month opens the cost report for it. */
export function ProductCost({ productId }: OfProduct) {
  const t = useT();
  const navigate = useNavigate();
  const enabled = useCan()(productToolCost);
  const { data: months = [] } = useRead(productToolCost, { productId }, { enabled, quiet: true });
  const latest = months.at(-1);
  if (!latest) return null;

  const reportOf = (month = latest.month) => ({
    productId,
    beginTime: `${month}-01`,
    endTime: dayjs(`${month}-01`).endOf('month').format(dateFormat),
  });
  const title = t('cost.byMonth');
  const thisMonth = (
    <PageLink to="cost" filters={reportOf()}>
      {t('cost.thisMonth', { cost: formatYuan(latest.cost) })}
    </PageLink>
  );
  return (
    <Panel title={title} extra={thisMonth} className="cost-months">
      <Chart
        kind="columns"
        money
        label={title}
        empty={t('cost.empty')}
        categories={months.map(({ month }) => month)}
        series={[{ name: t('cost.field.cost'), colour: chartColours.blue, values: months.map(({ cost }) => cost) }]}
        onPick={(index) => void navigate(addressOf('cost', reportOf(months[index]?.month)))}
      />
    </Panel>
  );
}
