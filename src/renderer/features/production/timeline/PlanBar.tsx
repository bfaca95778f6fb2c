import {
  CaretRightFilled,
  CheckOutlined,
  ClockCircleOutlined,
  FlagFilled,
  PauseOutlined,
  PushpinFilled,
  RedoOutlined,
  RightOutlined,
  WarningOutlined,
} from '@ant-design/icons';
import { memo, type CSSProperties, type ReactNode } from 'react';
import type { Translate } from '@shared/core/i18n/messages';
import type { Span } from '@shared/plant/production-day';
import { planStates } from '@shared/production/plans';
import { timeBases } from '@shared/production/schedule';
import type { Bar } from '@shared/production/timeline';
import { useT } from '@renderer/state/i18n';
import { toolSign } from '../plans/MissingTools';
import { shortSpan, shortTime } from '../plans/wall-time';
import { useMarks } from './marks';
import { isFinished, msOf, placeOf, shareOf, spanOf, type LaidBar } from './spans';

/** So that nothing is told by colour alone. */
export const signs = {
  upcoming: null,
  closed: null,
  planned: <RightOutlined aria-hidden />,
  running: <CaretRightFilled aria-hidden />,
  late: <ClockCircleOutlined aria-hidden />,
  reopened: <RedoOutlined aria-hidden />,
  paused: <PauseOutlined aria-hidden />,
  done: <CheckOutlined aria-hidden />,
  pinned: <PushpinFilled aria-hidden />,
  orderLate: <FlagFilled aria-hidden />,
  estimated: <span aria-hidden>≈</span>,
  missingTools: toolSign,
  overlaps: <WarningOutlined aria-hidden />,
} satisfies Record<string, ReactNode>;

/** In shares of the track. A shorter bar still has its red edge or its dashes, and its tooltip. */
const roomFor = { words: 0.03, allSigns: 0.055 };

const isEstimated = (bar: Bar) => !isFinished(bar) && (bar.basis === 'assumed' || bar.basis === 'lastRun');

function wordsOf({ bar, overlaps }: Pick<LaidBar, 'bar' | 'overlaps'>, t: Translate) {
  const { orderCode, partName, operation, made, quantity, state, plannedOn, runsUntil, daysLate } = bar;
  return [
    `${orderCode} ${partName}`,
    operation,
    bar.operatorName,
    shortSpan(bar),
    t('productionPlan.madeOf', { good: made, quantity }),
    plannedOn ? t('productionPlan.plannedOn', { machine: plannedOn }) : t(planStates.label(state)),
    bar.pinned && t('productionPlan.field.pinned'),
    runsUntil &&
      (state === 'planned' || state === 'running') &&
      t('timeline.expectedUntil', { time: shortTime(runsUntil) }),
    daysLate > 0 && t('timeline.daysLate', { count: daysLate }),
    isEstimated(bar) && t(timeBases.label(bar.basis)),
    overlaps && t('productionPlan.field.overlapping'),
    bar.missingTools && t('schedule.wait.tools', { tools: bar.missingTools }),
  ]
    .filter(Boolean)
    .join(' · ');
}

interface Props extends LaidBar {
  shown: Span;
  /** Tab stops once in a row, and the arrow keys go along it. */
  isFirst: boolean;
}

/** The chart handles its presses and clicks. */
export const PlanBar = memo(function PlanBar({ bar, lane, isBehind, overlaps, shown, isFirst }: Props) {
  const t = useT();
  const { id, orderId, state, made, quantity } = bar;
  const light = useMarks(({ chosen }) =>
    chosen?.orderId === orderId ? (chosen.id === id ? 'plan' : 'order') : undefined,
  );
  const changedBy = useMarks(({ changed, edits }) => (changed.has(id) ? edits : undefined));
  const span = spanOf(bar);
  const overrun = bar.runsUntil && placeOf(shown, { from: span.until, until: msOf(bar.runsUntil) });
  const inLane = { '--lane': lane } as CSSProperties;
  const [left, right] = [shareOf(shown, span.from), shareOf(shown, span.until)];
  const room = isBehind ? 1 : right - left;
  const madeUntil = shareOf(shown, span.from + (span.until - span.from) * Math.min(made / quantity, 1));
  const words = wordsOf({ bar, overlaps }, t);
  return (
    <>
      <button
        type="button"
        className="plan-bar"
        data-plan={id}
        data-version={bar.version}
        data-start={bar.startAt}
        data-state={state}
        data-light={light}
        data-behind={isBehind || undefined}
        data-estimated={isEstimated(bar) || undefined}
        data-overlapping={overlaps || undefined}
        data-order-late={bar.daysLate > 0 || undefined}
        data-missing-tools={!!bar.missingTools || undefined}
        data-fixed={bar.hasOutput || isFinished(bar) || undefined}
        style={{ ...inLane, ...(isBehind ? overrun : placeOf(shown, span)) }}
        title={words}
        aria-label={words}
        aria-pressed={light === 'plan'}
        tabIndex={isFirst || light === 'plan' ? 0 : -1}
      >
        {madeUntil > left && !isFinished(bar) && <i style={{ width: `${((madeUntil - left) / room) * 100}%` }} />}
        {changedBy && <u key={changedBy} />}
        <span className="plan-bar-order">
          {bar.missingTools && signs.missingTools}
          {bar.pinned && !isFinished(bar) && signs.pinned}
          {overlaps && signs.overlaps}
          {signs[state]}
          {room > roomFor.allSigns && bar.daysLate > 0 && signs.orderLate}
          {room > roomFor.allSigns && isEstimated(bar) && signs.estimated}
          {room > roomFor.words && (
            <b>
              <bdi>{bar.orderCode}</bdi>
            </b>
          )}
        </span>
        {room > roomFor.words && (
          <span className="plan-bar-part">
            {`${bar.partName} · ${bar.operation} · ${made > 0 ? `${made}/${quantity}` : quantity}`}
          </span>
        )}
      </button>
      {overrun && <span className="plan-overrun" style={{ ...inLane, ...overrun }} />}
    </>
  );
});
