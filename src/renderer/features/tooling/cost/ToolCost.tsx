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

const col = columnBuilder<string>();

/** Two decimals would hide most of a cost of a few fen. */
function formatPerPart(yuan: number | null) {
  if (yuan === null) return '-';
  return yuan === 0 || Math.abs(yuan) >= 0.1 ? formatMoney(yuan) : yuan.toFixed(4);
}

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
        {({ cost, goodParts, perPart, products }) =>
          products.length === 0 ? (
            <p className="muted">{t('productionOrder.cost.none')}</p>
          ) : (
            <>
              <dl className="record-facts order-cost">
                {figure('total', formatMoney(cost))}
                {figure('goodParts', formatNumber(goodParts))}
                {figure('perPart', formatPerPart(perPart))}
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
                  perPart: (product) => formatPerPart(product.perPart),
                }}
              />
            </>
          )
        }
      </Loaded>
    </Panel>
  );
}
