import { Checkbox } from 'antd';
import { useId, useState, type ReactNode } from 'react';
import type { AnyListRoute, ReceivedRow } from '@shared/core/api/list';
import type { Sent } from '@shared/core/api/route';
import type { KeysUnder } from '@shared/core/i18n/messages';
import { percent } from '@shared/core/percent';
import { dateFormat, minute } from '@shared/core/time';
import { daysUntil } from '@shared/production/figures';
import { priorities, productionOrderStatus, type Priority } from '@shared/production/flow';
import type { LotRow } from '@shared/production/lot-rows';
import { lots } from '@shared/production/lots';
import { orderActions } from '@shared/production/order-actions';
import { productionOrders, type ProductionOrderRow } from '@shared/production/orders';
import { verdicts } from '@shared/production/outlook';
import { partRequests, type PartRequestRow } from '@shared/production/part-requests';
import { reminderCategories } from '@shared/production/reminders';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { formatCount, formatNumber } from '@renderer/kit/format';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { useTotal } from '@renderer/kit/list/use-list';
import { Loaded } from '@renderer/kit/Loaded';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { HeldTag, LotLink } from '@renderer/features/production/lots/cells';
import { useLotActions } from '@renderer/features/production/lots/lot-actions';
import { Bar, predictedDay, ShortTag, UnplannedTag } from '@renderer/features/production/orders/demand';
import { useOrderActions } from '@renderer/features/production/orders/order-actions';
import { usePartRequestActions } from '@renderer/features/production/part-requests/part-request-actions';
import { PartRequestLink } from '@renderer/features/production/part-requests/part-request-cells';
import { orderCell } from '@renderer/features/production/plans/cells';
import { MissingTools } from '@renderer/features/production/plans/MissingTools';
import './board.css';

interface CardProps {
  about: { partName: string; priority: Priority; dueDate: string };
  /** Its number, as a link. */
  code: ReactNode;
  pieces: number;
  /** Whose it is, or where it comes from. */
  detail: ReactNode;
  progress?: { percent: number; label: string };
  prediction?: ReactNode;
  actions: readonly MaybeAction[];
}

function Card({ about, code, pieces, detail, progress, prediction, actions }: CardProps) {
  const { partName, priority, dueDate } = about;
  const t = useT();
  const today = useToday().format(dateFormat);
  const daysLate = -daysUntil(dueDate, today);
  const thisYear = today.slice(0, 5);
  const due = t('board.due', { date: dueDate.replace(thisYear, '') });
  return (
    <article className="board-card" data-late={daysLate > 0}>
      <div>
        <h3 title={partName}>{partName}</h3>
        {priority !== 'normal' && <StatusTag choices={priorities} value={priority} />}
      </div>
      <div>
        <span>{code}</span>
        <b>{t('board.pieces', { pieces: formatNumber(pieces) })}</b>
      </div>
      {detail && <div className="muted">{detail}</div>}
      {progress && (
        <div className="muted">
          <Bar percent={progress.percent} />
          {progress.label}
        </div>
      )}
      {prediction}
      <div className="board-card-foot">
        <span title={due} className="muted">
          {daysLate > 0 && <ColourTag colour="red">{t('productionOrder.daysLate', { days: daysLate })}</ColourTag>}
          {daysLate === 0 && <ColourTag colour="orange">{t('board.dueToday')}</ColourTag>}
          {daysLate < 0 && due}
        </span>
        <RowActions actions={actions} />
      </div>
    </article>
  );
}

const mostCards = 30;

interface LaneProps<R extends AnyListRoute> extends LinkTarget {
  name: KeysUnder<'board.column'>;
  source: R;
  card: (row: ReceivedRow<R>) => ReactNode;
  /** Left out while it is empty. */
  optional?: boolean;
}

/** The top of a list as cards, in the list's own order. Its heading opens the list. */
function Lane<R extends AnyListRoute>({ name, source, card, optional, to, filters }: LaneProps<R>) {
  const t = useT();
  const heading = useId();
  // No event says that an order has become late, hence the poll.
  const query = useRead(source, { ...filters, pageSize: mostCards } as Sent<R>, { poll: minute });
  const { rows = [], total } = (query.data ?? {}) as { rows?: (ReceivedRow<R> & { id: number })[]; total?: number };
  if (optional && !total) return null;
  const nothing = name === 'underway' ? 'board.noneUnderway' : 'board.nothingWaits';
  return (
    <section className="board-lane" data-lane={name} aria-labelledby={heading}>
      <h2 id={heading}>
        <PageLink to={to} filters={filters}>
          {t(`board.column.${name}`)} <b>{formatCount(total)}</b>
        </PageLink>
      </h2>
      <Loaded query={query}>
        {() =>
          rows.length > 0 ? (
            <ol>
              {rows.map((row) => (
                <li key={row.id}>{card(row)}</li>
              ))}
            </ol>
          ) : (
            <p className="muted">{t(filters?.toolShort ? 'board.noneToolShort' : nothing)}</p>
          )
        }
      </Loaded>
      {!!total && total > rows.length && (
        <footer>
          <PageLink to={to} filters={filters}>
            {t('board.firstOf', { shown: rows.length, total })}
          </PageLink>
        </footer>
      )}
    </section>
  );
}

function PartRequestCard({ request }: { request: PartRequestRow }) {
  const actionsOf = usePartRequestActions();
  return (
    <Card
      about={request}
      code={<PartRequestLink id={request.id} code={request.code} />}
      pieces={request.quantity}
      detail={request.customer && <span title={request.customer}>{request.customer}</span>}
      actions={actionsOf(request, ['accept', 'sendBack'])}
    />
  );
}

/** The card's foot says that an order is late, so only the other verdicts get a tag. */
function Prediction({ order: { predictedFinish, dueDate, verdict, restsOn } }: { order: ProductionOrderRow }) {
  const t = useT();
  if (!verdict || (!predictedFinish && verdict !== 'made')) return null;
  const date = predictedFinish && predictedDay(predictedFinish, dueDate);
  return (
    <div className="board-prediction muted">
      <span>{date && t('productionOrder.outlook.predicted', { date })}</span>
      {verdict !== 'late' && <StatusTag choices={verdicts} value={verdict} />}
      {restsOn && <small title={restsOn}>{restsOn}</small>}
    </div>
  );
}

function OrderCard({ order }: { order: ProductionOrderRow }) {
  const actionsOf = useOrderActions();
  const { id, code, status, customer, quantity, progress } = order;
  return (
    <Card
      about={order}
      code={orderCell({ orderId: id, orderCode: code })}
      pieces={quantity}
      detail={
        (customer || order.short || order.unplanned > 0) && (
          <>
            <span title={customer}>{customer}</span>
            <ShortTag order={order} />
            <UnplannedTag order={order} />
          </>
        )
      }
      progress={status === productionOrderStatus.toPlan ? undefined : { percent: progress, label: `${progress}%` }}
      prediction={
        <>
          <Prediction order={order} />
          <MissingTools of={order} />
        </>
      }
      actions={actionsOf(order).filter(
        ({ primary, permission }) => primary || permission === orderActions.change.permission,
      )}
    />
  );
}

function LotCard({ lot, next }: { lot: LotRow; next: 'inspect' | 'stockIn' }) {
  const t = useT();
  const actions = useLotActions();
  const [pieces, total] = next === 'inspect' ? [lot.awaiting, lot.reported] : [lot.toStock, lot.accepted];
  const done = total - pieces;
  const label = t(`board.done.${next}`, { done: formatNumber(done), total: formatNumber(total) });
  return (
    <Card
      about={lot}
      code={<LotLink code={lot.lotCode} />}
      pieces={pieces}
      detail={
        <>
          <span>{orderCell(lot)}</span>
          <HeldTag lot={lot} />
        </>
      }
      progress={done > 0 ? { percent: percent(done, total), label } : undefined}
      actions={[actions[next](lot)]}
    />
  );
}

const ordersIn = (name: 'toPlan' | 'underway' | 'paused', onlyToolShort: boolean) => (
  <Lane
    name={name}
    source={productionOrders.list}
    to="productionOrders"
    filters={{ status: productionOrderStatus[name], ...(onlyToolShort && { toolShort: true }) }}
    card={(order) => <OrderCard order={order} />}
    optional={name === 'paused'}
  />
);

/** The filter shows only while some order is short of a tool. */
function OrderLanes() {
  const t = useT();
  const [isChosen, choose] = useState(false);
  const total = useTotal(productionOrders.list, { toolShort: true }, { poll: minute });
  const onlyToolShort = isChosen && !!total;
  return (
    <>
      {ordersIn('toPlan', onlyToolShort)}
      <div className="board-stack">
        {!!total && (
          <Checkbox checked={isChosen} onChange={({ target }) => choose(target.checked)}>
            {t('board.onlyToolShort', { total })}
          </Checkbox>
        )}
        {ordersIn('underway', onlyToolShort)}
        {ordersIn('paused', onlyToolShort)}
      </div>
    </>
  );
}

/** Work from left to right. A lane shows to those who may open its list, and so agrees with their reminders. */
export default function BoardPage() {
  const t = useT();
  const can = useCan();
  if (!reminderCategories.some(can))
    return (
      <Panel>
        <p className="centred muted">{t('board.noQueues')}</p>
      </Panel>
    );
  return (
    <div className="board">
      {can(partRequests.waiting) && (
        <Lane
          name="toAccept"
          source={partRequests.waiting}
          to="toAccept"
          card={(request) => <PartRequestCard request={request} />}
        />
      )}
      {can(productionOrders.list) && <OrderLanes />}
      {can(lots.toInspect) && (
        <Lane
          name="toInspect"
          source={lots.toInspect}
          to="quality"
          card={(lot) => <LotCard lot={lot} next="inspect" />}
        />
      )}
      {can(lots.toStockIn) && (
        <Lane
          name="toStockIn"
          source={lots.toStockIn}
          to="stockIn"
          card={(lot) => <LotCard lot={lot} next="stockIn" />}
        />
      )}
    </div>
  );
}
