import { productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import { minute } from '@shared/core/time';
import { toolNeed, type NeedLine } from '@shared/tooling/tool-need';
import { useRead } from '@renderer/api/queries';
import { orderCell } from '@renderer/features/production/plans/cells';
import { formatNumber } from '@renderer/kit/format';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink, pagePermission } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { joined, sentenceWith } from '@renderer/kit/phrases';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { Arrival } from './Arrival';
import { Short } from './Short';
import { neededWords, placeOf } from './words';
import './need.css';

const productLink = (product: NeedLine['substitutes'][number]) => (
  <RecordLink kind="product" id={product.productId}>
    {productTitle(product)}
  </RecordLink>
);

const mostNamed = 5;

function Available({ line }: { line: NeedLine }) {
  const t = useT();
  const { inStock, takenEarlier, comingBack, substituted, substitutes, earlier } = line;
  const comma = t('schedulePreview.comma');
  const orders = earlier.slice(0, mostNamed).map((order) => (
    <span key={order.orderId} className="need-order">
      {order.orderId ? orderCell(order) : t('toolNeed.from.otherWorkshops')} × {formatNumber(order.quantity)}
    </span>
  ));
  const names = joined([...orders, earlier.length > mostNamed && '…'], comma);
  return (
    <div className="need-words">
      <div>{t('toolNeed.from.stock', { total: formatNumber(inStock) })}</div>
      {takenEarlier > 0 && (
        <div>
          {earlier.length > 0
            ? sentenceWith(names, (gap) => t('toolNeed.from.earlier', { total: takenEarlier, orders: gap }))
            : t('toolNeed.from.worn', { total: takenEarlier })}
        </div>
      )}
      {comingBack > 0 && <div>{t('toolNeed.from.comingBack', { total: comingBack })}</div>}
      {substituted > 0 && (
        <div>
          {sentenceWith(joined(substitutes.map(productLink), comma), (products) =>
            t('toolNeed.from.substitutes', { total: substituted, products }),
          )}
        </div>
      )}
      <Arrival arrival={line.arrival} />
    </div>
  );
}

const col = columnBuilder<keyof NeedLine>();
const columns = [
  col.text('productName', { width: 210 }),
  col.number('needed', { width: 70 }),
  col.number('available', { width: 80 }),
  col.number('short', { width: 70 }),
  col.text('jobs', { width: 380 }),
  col.text('earlier', { width: 270 }),
];

/** It stays away while the order needs no tools. */
export function OrderNeed({ id }: { id: number }) {
  const t = useT();
  const can = useCan();
  const query = useRead(toolNeed.ofOrder, { id }, { quiet: true, poll: minute });
  const lines = query.data?.lines ?? [];
  if (lines.length === 0 && !query.error) return null;
  const link = lines.some(({ short }) => short > 0) && can(pagePermission('toolShortages')) && (
    <PageLink to="toolShortages">{t('toolNeed.allShortages')}</PageLink>
  );
  return (
    <Panel title={t('toolNeed.ofOrder')} extra={link} className="order-need">
      <Loaded query={query}>
        {() => (
          <DataTable<NeedLine>
            rowKey="productId"
            columns={columns.map((column) => Object.assign({ title: t.field('toolNeed', column.key) }, column))}
            rows={lines.toSorted((a, b) => Math.sign(b.short) - Math.sign(a.short))}
            cells={{
              productName: (line) => <div className="need-words">{productLink(line)}</div>,
              short: ({ short }) => <Short quantity={short} />,
              jobs: ({ jobs }) =>
                jobs.map((job, index) => (
                  <div key={index} className="need-words">
                    <span className="muted">{placeOf(job)}</span>
                    <div>{neededWords(job, t)}</div>
                  </div>
                )),
              earlier: (line) => <Available line={line} />,
            }}
          />
        )}
      </Loaded>
    </Panel>
  );
}
