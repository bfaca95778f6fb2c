import { openProductionOrderStatuses } from '@shared/production/flow';
import type { ProductionOrderDetails } from '@shared/production/orders';
import { readyFor, waitingAt } from '@shared/production/quantities';
import { formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { Bar } from './Bar';

interface Stage {
  key: string;
  name: string;
  pieces: number;
  /** What waits there, and what was lost there. */
  notes: (string | false)[];
}

/** How many pieces have passed each stage. The last operation's figure is what is reported. */
export function Stages({ order }: { order: ProductionOrderDetails }) {
  const t = useT();
  const { quantity, steps, status } = order;
  const ready = readyFor(order);
  const open = openProductionOrderStatuses.some((one) => one === status);
  const note = (
    name: 'waiting' | 'left' | 'scrapped' | 'toInspect' | 'inRework' | 'toStock' | 'inStock',
    count: number,
  ) => count > 0 && Number.isFinite(count) && t(`productionOrder.stage.${name}`, { count: formatNumber(count) });
  const after = (key: 'accepted' | 'stocked' | 'shipped', ...notes: Stage['notes']): Stage => ({
    key,
    name: t(`productionOrder.field.${key}`),
    pieces: order[key],
    notes,
  });

  const stages: Stage[] = [
    { key: 'ordered', name: t('productionOrder.stage.ordered'), pieces: quantity, notes: [] },
    ...steps.map(({ id, sequence, name, good, scrap, plans }, index) => ({
      key: String(id),
      name: steps.length > 1 ? `${sequence}. ${name}` : t('productionOrder.field.reported'),
      pieces: good,
      notes: [
        open && plans.length === 0 && t('productionOrder.stage.unplanned'),
        note(open ? 'waiting' : 'left', waitingAt(steps, index)),
        note('scrapped', scrap),
      ],
    })),
    after(
      'accepted',
      note('toInspect', ready.inspect),
      note('inRework', ready.reworked),
      note('scrapped', order.rejected),
    ),
    after('stocked', note('toStock', ready.stockIn)),
    after('shipped', note('inStock', ready.ship)),
  ];
  return (
    <ol className="panel order-stages" aria-label={t('productionOrder.stage.title')}>
      {stages.map(({ key, name, pieces, notes }) => (
        <li key={key}>
          <span className="order-stage-name" title={name}>
            {name}
          </span>
          <strong>{formatNumber(pieces)}</strong>
          <Bar percent={(100 * pieces) / quantity} />
          <small className="muted">{notes.filter(Boolean).join(' · ')}</small>
        </li>
      ))}
    </ol>
  );
}
