import { Alert, Button, Flex, Result } from 'antd';
import { useEffect, useState, type ComponentType } from 'react';
import { useParams } from 'react-router-dom';
import { openProductionOrderStatuses, productionOrderStatuses } from '@shared/production/flow';
import { productionOrders, type ProductionOrderDetails } from '@shared/production/orders';
import { readyFor, waitingAt } from '@shared/production/quantities';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { formatNumber } from '@renderer/kit/format';
import { Loaded, Loading } from '@renderer/kit/Loaded';
import { useExtensions } from '@renderer/kit/module';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { Bar, demandFacts, DueDate, Facts, type Fact } from './demand';
import { Unfinished, useOrderActions } from './order-actions';
import { OrderWork } from './OrderWork';
import { TracedHistory } from './TracedHistory';
import { useTravellerAction } from './Traveller';

interface Stage {
  key: string;
  name: string;
  pieces: number;
  /** What waits there, and what was lost there. */
  notes: (string | false)[];
}

/** How many pieces have passed each stage. The last operation's figure is what is reported. */
function Stages({ order }: { order: ProductionOrderDetails }) {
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

declare module '@renderer/kit/module' {
  interface Extensions {
    /** Beside a production order's timeline. */
    orderPanels: ComponentType<{ id: number }>;
  }
}

function Heading({ order }: { order: ProductionOrderDetails }) {
  const t = useT();
  const actionsOf = useOrderActions();
  const traveller = useTravellerAction();
  const { id, code, status, open, workOrderCode, closedAt, note } = order;
  const reason = order.pauseReason || order.closingReason;
  const facts: Fact[] = [
    ...demandFacts(order, t, <DueDate demand={order} closed={!open} />),
    [t('productionOrder.field.goodParts'), `${formatNumber(order.goodParts)} (${order.progress}%)`],
    [
      t('productionOrder.field.workOrderCode'),
      <PageLink key="workOrder" to="partRequests" filters={{ code: workOrderCode }}>
        {workOrderCode}
      </PageLink>,
    ],
    [t('productionOrder.field.closedAt'), closedAt?.slice(0, 16)],
  ];
  return (
    <Panel
      title={
        <Flex component="span" gap={8} align="center">
          {code}
          <StatusTag choices={productionOrderStatuses} value={`${status}`} />
        </Flex>
      }
      extra={<ActionButtons actions={[...actionsOf(order), traveller(id)]} />}
    >
      <Flex vertical gap={12}>
        {reason && (
          <Alert
            type={open ? 'warning' : 'info'}
            showIcon
            title={t('productionOrder.because', {
              status: { key: productionOrderStatuses.label(`${status}`) },
              reason,
            })}
          />
        )}
        {order.short && (
          <Alert type="warning" showIcon title={t('productionOrder.shortHint', { pieces: order.shortBy })} />
        )}
        {!open && <Unfinished order={order} title={t('productionOrder.wereLeft')} />}
        <Facts facts={facts} note={note} />
      </Flex>
    </Panel>
  );
}

const latestEvents = 8;

function Timeline({ timeline }: Pick<ProductionOrderDetails, 'timeline'>) {
  const t = useT();
  const [whole, setWhole] = useState(false);
  const shown = whole ? timeline : timeline.slice(0, latestEvents);
  return (
    <div className="panel">
      <TracedHistory entries={shown} />
      {shown.length < timeline.length && (
        <Button onClick={() => setWhole(true)}>{t('productionOrder.wholeTimeline', { count: timeline.length })}</Button>
      )}
    </div>
  );
}

export default function OrderPage() {
  const t = useT();
  const panels = useExtensions('orderPanels');
  const id = Number(useParams().id);
  const query = useRead(productionOrders.get, { id }, { quiet: true });
  const code = query.data?.code;
  const { rename } = usePage();
  useEffect(() => (code ? rename?.(code) : undefined), [rename, code]);

  // Also when it is deleted while its page is open, which would otherwise keep the last answer.
  if (query.error?.reply.code === 404)
    return (
      <Result
        className="panel"
        title={t('productionOrder.gone')}
        extra={<PageLink to="productionOrders">{t('productionOrder.toList')}</PageLink>}
      />
    );
  if (!panels) return <Loading />;
  return (
    <Loaded query={query}>
      {(order) => (
        <>
          <Heading order={order} />
          <Stages order={order} />
          <OrderWork order={order} />
          <div className="order-columns">
            {panels.map((Added, index) => (
              // oxlint-disable-next-line react/no-array-index-key -- the modules never change
              <Added key={index} id={id} />
            ))}
            <Timeline timeline={order.timeline} />
          </div>
        </>
      )}
    </Loaded>
  );
}
