import { columnBuilder } from '@shared/core/api/columns';
import type { Received } from '@shared/core/api/route';
import { toolNeed } from '@shared/tooling/tool-need';
import { useRead } from '@renderer/api/queries';
import type { OfProduct } from '@renderer/features/catalogue/product/ProductPage';
import { shortTime } from '@renderer/features/production/plans/wall-time';
import { DataTable } from '@renderer/kit/list/DataTable';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { Short } from './Short';

type Row = Received<typeof toolNeed.ofProduct>[number];

const col = columnBuilder<keyof Row>();
const columns = [
  col.text('orderCode', { width: 130, below: 'partName' }),
  col.text('startAt', { width: 104 }),
  col.number('needed', { width: 70 }),
  col.number('available', { width: 80 }),
  col.number('short', { width: 66 }),
];

const mostUnpaged = 10;

/** The open orders that need a product. It stays away while there are none. */
export function ProductNeed({ productId }: OfProduct) {
  const t = useT();
  const enabled = useCan()(toolNeed.ofProduct);
  const { data: rows = [] } = useRead(toolNeed.ofProduct, { productId }, { quiet: true, enabled });
  if (rows.length === 0) return null;
  const titleOf = (key: string) => (key === 'orderCode' ? t('field.orderCode') : t.field('toolNeed', key));
  const Table = rows.length > mostUnpaged ? PagedTable : DataTable;
  return (
    <Panel title={t('toolNeed.ofProduct')}>
      <Table<Row>
        rowKey="orderId"
        columns={columns.map((column) => Object.assign({ title: titleOf(column.key) }, column))}
        rows={rows}
        cells={{
          startAt: ({ startAt }) => (startAt ? shortTime(startAt) : t('toolNeed.noTime')),
          short: ({ short }) => <Short quantity={short} />,
        }}
      />
    </Panel>
  );
}
