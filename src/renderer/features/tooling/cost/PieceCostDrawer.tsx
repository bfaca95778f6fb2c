import { productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import type { ReceivedRow } from '@shared/core/api/list';
import type { Received, Sent } from '@shared/core/api/route';
import { mostTakesShown, pieceCostDetail, type pieceCost } from '@shared/tooling/piece-cost';
import { useRead } from '@renderer/api/queries';
import { Drawer } from '@renderer/kit/Drawer';
import { DataTable } from '@renderer/kit/list/DataTable';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink } from '@renderer/kit/PageLink';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { perPieceCells } from './per-piece-cells';

type Named = Omit<Received<typeof pieceCostDetail>['products'][number], keyof typeof perPieceCells>;

const col = columnBuilder();
const [product, taken, cost] = [
  col.text('productName', { width: 220 }),
  col.number('taken', { width: 64 }),
  col.money('cost', { width: 92 }),
];
const perPiece = Object.keys(perPieceCells).map((key) => col.unitPrice(key, { sparse: true, width: 90 }));
const ofTake = [col.text('holderName', { width: 90 }), col.text('orderCode', { sparse: true, width: 140 })];

const productName = (row: Named) => (
  <RecordLink kind="product" id={row.productId}>
    <span title={productTitle(row)}>{productTitle(row)}</span>
  </RecordLink>
);

interface Props {
  row: ReceivedRow<typeof pieceCost.list>;
  filters: Sent<typeof pieceCostDetail>;
}

/** The products and the takes behind a row. */
export function PieceCostDrawer({ row, filters }: Props) {
  const t = useT();
  const without = row.remark === 'unassigned' ? 'order' : row.remark === 'noOperation' ? 'operation' : undefined;
  const operationId = row.operationId ?? filters.operationId;
  const query = useRead(pieceCostDetail, {
    beginTime: filters.beginTime,
    endTime: filters.endTime,
    partId: row.partId ?? filters.partId,
    operationId,
    month: row.month || undefined,
    without,
  });
  const titled = (columns: (typeof product)[]) =>
    columns.map((column) => ({ ...column, title: t.field('pieceCost', column.key) }));
  const title = [
    row.month,
    row.partName,
    row.operationName,
    without && row.remark && t(`pieceCost.remark.${row.remark}`),
  ];

  return (
    <Drawer
      size={880}
      title={title.filter(Boolean).join(' · ')}
      extra={
        operationId && (
          <PageLink to="comparison" filters={{ operationId }}>
            {t('comparison.title')}
          </PageLink>
        )
      }
    >
      <Loaded query={query}>
        {({ products, takes }) => (
          <div className="piece-cost-detail">
            <h3>{t('cost.by.product')}</h3>
            <DataTable
              columns={titled([product, taken, cost, ...perPiece])}
              rows={products}
              rowKey="productId"
              cells={{ productName, ...perPieceCells }}
            />
            <h3>
              {takes.length < mostTakesShown
                ? t('pieceCost.takes')
                : t('pieceCost.latestTakes', { most: mostTakesShown })}
            </h3>
            <PagedTable
              columns={titled([col.time('occurredAt'), product, ...ofTake, taken, cost])}
              rows={takes}
              cells={{ productName }}
            />
          </div>
        )}
      </Loaded>
    </Drawer>
  );
}
