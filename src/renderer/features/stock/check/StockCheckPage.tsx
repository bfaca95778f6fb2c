import { Alert, Button } from 'antd';
import { columnBuilder } from '@shared/core/api/columns';
import { differenceKinds, stockCheck, type Difference } from '@shared/stock/stock-check';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';

const col = columnBuilder<keyof Difference>();
const columns = [col.choice('kind', differenceKinds), col.text('subject'), col.text('recorded'), col.text('ledger')];

export default function StockCheckPage() {
  const t = useT();
  const check = useRead(stockCheck, {});
  const again = (
    <Button type="primary" loading={check.isFetching} onClick={() => check.refetch()}>
      {t('stock.checkAgain')}
    </Button>
  );

  return (
    <Panel title={t('stock.title')} extra={again}>
      <p className="muted">{t('stock.explanation')}</p>
      <Loaded query={check}>
        {({ checkedAt, slots, tools, movements, differences }) => (
          <>
            <Alert
              showIcon
              type={differences.length > 0 ? 'error' : 'success'}
              title={differences.length > 0 ? t('stock.differences', { count: differences.length }) : t('stock.clean')}
              description={t(slots > 0 ? 'stock.checked' : 'stock.checkedShelves', {
                checkedAt,
                slots: formatNumber(slots),
                tools: formatNumber(tools),
                movements: formatNumber(movements),
              })}
              style={{ marginBottom: 12 }}
            />
            {differences.length > 0 && (
              <DataTable
                columns={columns.map((column) => ({ ...column, title: t.field('stock', column.key) }))}
                rows={differences.map((difference, id) => ({ ...difference, id }))}
                heightDifference={220}
              />
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
