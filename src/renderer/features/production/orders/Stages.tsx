import { Fragment } from 'react';
import type { ProductionOrderDetails } from '@shared/production/orders';
import { heldAt, readyFor, waitingAt } from '@shared/production/quantities';
import { formatNumber } from '@renderer/kit/format';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { Bar } from './demand';

interface Note {
  text: string;
  link?: LinkTarget;
}

interface Stage {
  key: string;
  name: string;
  pieces: number;
  link?: LinkTarget;
  /** What waits there, and what was lost there. */
  notes: (Note | false)[];
}

const linked = (text: string, link?: LinkTarget) => (link ? <PageLink {...link}>{text}</PageLink> : text);

/** How many pieces have passed each stage. The last operation's figure is what is reported. */
export function Stages({ order }: { order: ProductionOrderDetails }) {
  const t = useT();
  const { id: orderId, quantity, steps, open, own } = order;
  const ready = readyFor(order);
  const note = (
    name: 'waiting' | 'toSend' | 'atSupplier' | 'left' | 'scrapped' | 'toInspect' | 'inRework' | 'toStock' | 'inStock',
    count: number,
    link?: LinkTarget,
  ) =>
    count > 0 &&
    Number.isFinite(count) && { text: t(`productionOrder.stage.${name}`, { count: formatNumber(count) }), link };
  // Another workshop's lots are in none of the caller's lists.
  const lots = (to: 'quality' | 'stockIn' | 'goods', view: string) =>
    own ? { to, filters: { orderId, view } } : undefined;
  const after = (key: 'accepted' | 'stocked' | 'shipped', link: Stage['link'], ...notes: Stage['notes']): Stage => ({
    key,
    name: t(`productionOrder.field.${key}`),
    pieces: order[key],
    link,
    notes,
  });

  const stages: Stage[] = [
    { key: 'ordered', name: t('productionOrder.stage.ordered'), pieces: quantity, notes: [] },
    ...steps.map(({ id, sequence, name, good, scrap, rejected, plans, supplierName, piecesOut }, index): Stage => ({
      key: String(id),
      name: steps.length > 1 ? `${sequence}. ${name}` : t('productionOrder.field.reported'),
      pieces: good,
      link: { to: 'output', filters: { orderId, stepId: id, voided: false, view: 'reports' } },
      notes: [
        supplierName
          ? { text: supplierName }
          : open && plans.length === 0 && { text: t('productionOrder.stage.unplanned') },
        note(open ? (supplierName ? 'toSend' : 'waiting') : 'left', waitingAt(steps, index)),
        note('atSupplier', piecesOut, own ? { to: 'outsourced', filters: { orderId, view: 'out' } } : undefined),
        note('toInspect', heldAt(steps, index).inspect, lots('quality', 'between')),
        note('inRework', heldAt(steps, index).reworked, lots('quality', 'between')),
        note('scrapped', scrap + rejected),
      ],
    })),
    after(
      'accepted',
      lots('quality', 'history'),
      note('toInspect', ready.inspect, lots('quality', 'queue')),
      note('inRework', ready.reworked, lots('quality', 'rework')),
      note('scrapped', order.rejected),
    ),
    after('stocked', lots('stockIn', 'history'), note('toStock', ready.stockIn, lots('stockIn', 'queue'))),
    after('shipped', lots('goods', 'history'), note('inStock', ready.ship, lots('goods', 'stock'))),
  ];
  return (
    <ol className="panel order-stages" aria-label={t('productionOrder.stage.title')}>
      {stages.map(({ key, name, pieces, link, notes }) => (
        <li key={key}>
          <span className="order-stage-name" title={name}>
            {name}
          </span>
          <strong>{linked(formatNumber(pieces), pieces > 0 ? link : undefined)}</strong>
          <Bar percent={(100 * pieces) / quantity} />
          <small className="muted">
            {notes
              .filter((one) => one !== false)
              .map((one, index) => (
                <Fragment key={one.text}>
                  {index > 0 && ' · '}
                  <span className="order-stage-note">{linked(one.text, one.link)}</span>
                </Fragment>
              ))}
          </small>
        </li>
      ))}
    </ol>
  );
}
