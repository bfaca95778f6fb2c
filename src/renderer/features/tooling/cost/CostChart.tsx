import { toolCost, type CostGrouping } from '@shared/tooling/cost';
import { useRead } from '@renderer/api/queries';
import { Chart } from '@renderer/kit/chart/Chart';
import { chartColours } from '@renderer/kit/chart/chart-data';
import type { Filters } from '@renderer/kit/list/use-list';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';

const count = 10;

export function CostChart({ by, filters }: { by: CostGrouping; filters: Filters }) {
  const t = useT();
  const { data } = useRead(toolCost[by].list, { ...filters, pageSize: count }, { keepPrevious: true, quiet: true });
  const title = t('cost.highest', { count });
  return (
    <Panel title={title} className="cost-chart">
      {data && (
        <Chart
          kind="bars"
          money
          label={title}
          empty={t('kit.noRows')}
          categories={data.rows.map(
            (row) =>
              row.holderName ??
              row.machineName ??
              row.orderCode ??
              row.orgName ??
              `${row.productName} ${row.specification}`,
          )}
          series={[
            { name: t('cost.field.cost'), colour: chartColours.blue, values: data.rows.map(({ cost }) => cost) },
          ]}
        />
      )}
      <p className="muted">{t('cost.note')}</p>
    </Panel>
  );
}
