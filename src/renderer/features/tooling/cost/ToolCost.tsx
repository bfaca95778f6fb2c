import { productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import { orderToolCost } from '@shared/tooling/cost';
import { useRead } from '@renderer/api/queries';
import { formatMoney, formatNumber } from '@renderer/kit/format';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { formatPerPiece } from './per-piece-cells';

const col = columnBuilder<string>();

export function ToolCost({ id }: { id: number }) {
  const t = useT();
  const query = useRead(orderToolCost, { id });
  const columns = [
    { ...col.text('productName', { width: 190 }), title: t('field.productName') },
    { ...col.number('taken', { width: 60 }), title: t('productionOrder.cost.taken') },
    { ...col.money('cost', { width: 90 }), title: t('productionOrder.cost.cost') },
    { ...col.money('perPart', { width: 70 }), title: t('productionOrder.cost.each') },
  ];
  const figure = (name: 'total' | 'goodParts' | 'perPart', value: string) => (
    <div>
      <dt>{t(`productionOrder.cost.${name}`)}</dt>
      <dd>{value}</dd>
    </div>
  );
  return (
    <Panel title={t('productionOrder.cost.title')}>
      <Loaded query={query}>
        {({ cost, goodParts, perPart, expectedPerPart, products }) =>
          products.length === 0 ? (
            <p className="muted">{t('productionOrder.cost.none')}</p>
          ) : (
            <>
              <dl className="record-facts order-cost">
                {figure('total', formatMoney(cost))}
                {figure('goodParts', formatNumber(goodParts))}
                {figure('perPart', formatPerPiece(perPart))}
                {expectedPerPart !== null && (
                  <div>
                    <dt>{t('pieceCost.ofOrder')}</dt>
                    <dd>{formatPerPiece(expectedPerPart)}</dd>
                  </div>
                )}
              </dl>
              <DataTable
                columns={columns}
                rows={products}
                cells={{
                  productName: ({ id: productId, ...product }) => (
                    <RecordLink kind="product" id={productId}>
                      <span title={productTitle(product)}>{productTitle(product)}</span>
                    </RecordLink>
                  ),
                  cost: ({ cost: net, refunded }) => (
                    <span
                      title={
                        refunded ? t('productionOrder.cost.refunded', { amount: formatMoney(refunded) }) : undefined
                      }
                    >
                      {formatMoney(net)}
                    </span>
                  ),
                  perPart: (product) => formatPerPiece(product.perPart),
                }}
              />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
