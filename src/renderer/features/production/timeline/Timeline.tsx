import {
  CheckOutlined,
  ClockCircleOutlined,
  LeftOutlined,
  PauseOutlined,
  RedoOutlined,
  RightOutlined,
  WarningOutlined,
} from '@ant-design/icons';
import { Button, Checkbox, Empty, Segmented } from 'antd';
import { type CSSProperties, type ReactNode } from 'react';
import type { Received } from '@shared/core/api/route';
import { date } from '@shared/core/api/values';
import { dateFormat, day, hour, minute } from '@shared/core/time';
import { planStates, productionPlans, type ProductionPlanRow, type TimelineBar } from '@shared/production/plans';
import { useRead } from '@renderer/api/queries';
import { choiceIn, useAddress } from '@renderer/kit/address';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { SaveViewButton } from '@renderer/kit/saved-views/SaveViewButton';
import { useLanguage, useT } from '@renderer/state/i18n';
import { madeOf } from '../plans/cells';
import { PlanDrawer } from './PlanDrawer';
import { shortSpan, wallMs, wallText } from '../plans/wall-time';
import './timeline.css';

// Where a machine's plans go on the timeline. Every position is a share of its width, from 0 to 1.

interface Span {
  begin: number;
  end: number;
}

interface PlacedPlan {
  plan: TimelineBar;
  lane: number;
  /** The room that it takes, which is more than its time where its words need that. */
  left: number;
  right: number;
  /** Its planned time, and how far it has run over. */
  start: number;
  end: number;
  overdue: number;
  /** Too short to hold its words, which then stand above it. */
  slim: boolean;
}

const roomForWords = 0.15;

const shareOf = ({ begin, end }: Span, ms: number) => Math.min(Math.max((ms - begin) / (end - begin), 0), 1);

/** Each plan goes into the first lane where it covers no other. They come in the order of their starts. */
function inLanes(plans: readonly TimelineBar[], span: Span, now: number): PlacedPlan[] {
  const laneEnds: number[] = [];
  return plans.map((plan) => {
    const [start, end] = [shareOf(span, wallMs(plan.startAt)), shareOf(span, wallMs(plan.endAt))];
    const overdue = ['late', 'reopened'].includes(plan.state) ? Math.max(shareOf(span, now), end) : end;
    const left = Math.min(start, 1 - roomForWords);
    const right = Math.max(overdue, left + roomForWords);
    const free = laneEnds.findIndex((laneEnd) => laneEnd <= left);
    const lane = free < 0 ? laneEnds.length : free;
    laneEnds[lane] = right;
    return { plan, lane, left, right, start, end, overdue, slim: (end > start ? end : overdue) - start < roomForWords };
  });
}

const stateIcons: Record<ProductionPlanRow['state'], ReactNode> = {
  upcoming: null,
  running: null,
  closed: null,
  late: <ClockCircleOutlined aria-hidden />,
  reopened: <RedoOutlined aria-hidden />,
  paused: <PauseOutlined aria-hidden />,
  done: <CheckOutlined aria-hidden />,
};

const asPercent = (share: number) => `${share * 100}%`;

function PlanBar({ bar }: { bar: PlacedPlan }) {
  const t = useT();
  const { show } = usePage();
  const { plan, lane, left, right, start, end, overdue, slim } = bar;
  const { orderCode, partName, operation, operatorName, state, overlapping, made, quantity, plannedOn } = plan;
  const within = (from: number, to: number) => ({
    left: asPercent((from - left) / (right - left)),
    width: asPercent((to - from) / (right - left)),
  });
  const words = [
    `${orderCode} ${partName}`,
    operation,
    operatorName,
    shortSpan(plan),
    madeOf(plan, t),
    plannedOn ? t('productionPlan.plannedOn', { machine: plannedOn }) : t(planStates.label(state)),
    ...(overlapping ? [t('productionPlan.field.overlapping')] : []),
  ].join(' · ');
  return (
    <button
      type="button"
      className="plan-bar"
      data-slim={slim}
      data-state={state}
      data-overlapping={overlapping}
      style={{ gridRow: lane + 1, marginLeft: asPercent(left), width: asPercent(right - left) }}
      title={words}
      aria-label={words}
      onClick={() => show(<PlanDrawer id={plan.id} />)}
    >
      {end > start && (
        <span className="plan-bar-time" style={within(start, end)}>
          <span style={{ width: asPercent(made < quantity ? made / quantity : 1) }} />
        </span>
      )}
      {overdue > end && <span className="plan-bar-overdue" style={within(end, overdue)} />}
      <span className="plan-bar-words">
        {overlapping && <WarningOutlined aria-hidden />}
        {stateIcons[state]}
        <strong>{orderCode}</strong> {partName}
      </span>
      <span className="plan-bar-words">
        {plannedOn
          ? `${made} · ${operation} → ${plannedOn}`
          : [`${made}/${quantity}`, operation, operatorName].filter(Boolean).join(' · ')}
      </span>
    </button>
  );
}

const zooms = { day: { days: 1, tick: 2 * hour }, week: { days: 7, tick: day } } as const;
type Zoom = keyof typeof zooms;

interface ChartProps extends Received<typeof productionPlans.timeline> {
  span: Span;
  zoom: Zoom;
}

function Chart({ machines, now: nowText, span, zoom }: ChartProps) {
  const t = useT();
  const language = useLanguage((state) => state.language);
  const now = wallMs(nowText);
  const { tick } = zooms[zoom];
  const ticks = Array.from({ length: (span.end - span.begin) / tick }, (_, index) => span.begin + index * tick);
  const weekday = new Intl.DateTimeFormat(language, { weekday: 'short', timeZone: 'UTC' });
  const nowAt = now >= span.begin && now < span.end ? { left: asPercent(shareOf(span, now)) } : undefined;
  return (
    <div className="timeline-chart" style={{ '--ticks': ticks.length } as CSSProperties}>
      <div className="timeline-row timeline-scale">
        <div className="timeline-machine muted">{t('field.machineName')}</div>
        <div className="timeline-track">
          {ticks.map((at) => (
            <span key={at}>
              {zoom === 'day' ? wallText(at, 'HH:mm') : `${wallText(at, 'MM-DD')} ${weekday.format(at)}`}
            </span>
          ))}
          {nowAt && (
            <b className="timeline-now-label" style={{ ...nowAt, translate: `-${nowAt.left}` }}>
              {`${t('kit.now')} ${wallText(now, 'HH:mm')}`}
            </b>
          )}
        </div>
      </div>
      {machines.map(({ id, name, code, plans }) => (
        <div key={id} className="timeline-row" role="group" aria-label={name}>
          <div className="timeline-machine">
            <div title={name}>
              <RecordLink kind="machine" id={id}>
                {name}
              </RecordLink>
            </div>
            <small className="muted">{code}</small>
          </div>
          <div className="timeline-track">
            {nowAt && <span className="timeline-now" style={nowAt} />}
            {inLanes(plans, span, now).map((bar) => (
              <PlanBar key={bar.plan.id} bar={bar} />
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

function Legend() {
  const t = useT();
  return (
    <ul className="timeline-legend">
      {planStates.values.map((state) => (
        <li key={state} data-state={state}>
          <i>{stateIcons[state]}</i>
          {t(planStates.label(state))}
        </li>
      ))}
      <li data-overlapping>
        <i>
          <WarningOutlined aria-hidden />
        </i>
        {t('productionPlan.field.overlapping')}
      </li>
    </ul>
  );
}

/** Every machine's plans over a day or a week. */
export function Timeline() {
  const t = useT();
  const today = useToday().format(dateFormat);
  const { params, change } = useAddress();
  const chosenDay = date.safeParse(params.get('firstDay')).data;
  const zoom = choiceIn<Zoom>(params, 'zoom', ['day', 'week']) ?? 'week';
  const withIdle = params.get('idle') !== 'false';
  // Paging through the weeks is one step for Back. Today is left unsaid, so that it is still today tomorrow.
  const setChosenDay = (next: string | null) => change({ firstDay: next === today ? null : next }, { replace: true });
  const firstDay = chosenDay && wallMs(chosenDay) >= 0 ? chosenDay : today;
  const { days } = zooms[zoom];
  const span = { begin: wallMs(firstDay), end: wallMs(firstDay) + days * day };
  const query = useRead(productionPlans.timeline, { firstDay, days }, { poll: minute, quiet: true });
  const move = (step: 1 | -1) => setChosenDay(wallText(span.begin + step * days * day, dateFormat));

  return (
    <section className="panel timeline">
      <div className="timeline-toolbar">
        <Segmented<Zoom>
          aria-label={t('productionPlan.zoom')}
          value={zoom}
          onChange={(next) => change({ zoom: next })}
          options={(['day', 'week'] as const).map((value) => ({ value, label: t(`productionPlan.${value}`) }))}
        />
        <Button aria-label={t('productionPlan.earlier')} icon={<LeftOutlined />} onClick={() => move(-1)} />
        <div className="timeline-day">
          <DateInput aria-label={t('productionPlan.field.firstDay')} value={firstDay} onChange={setChosenDay} />
        </div>
        <Button aria-label={t('productionPlan.later')} icon={<RightOutlined />} onClick={() => move(1)} />
        <Button onClick={() => setChosenDay(null)}>{t('kit.range.today')}</Button>
        <Checkbox checked={withIdle} onChange={({ target }) => change({ idle: target.checked ? undefined : false })}>
          {t('productionPlan.withIdle')}
        </Checkbox>
        <SaveViewButton />
      </div>
      <div className="timeline-scroll" role="region" aria-label={t('productionPlan.timeline')} tabIndex={0}>
        <Loaded query={query}>
          {({ now, machines }) => {
            const shown = machines.filter(({ plans }) => withIdle || plans.length > 0);
            const hint = machines.length > 0 ? 'productionPlan.noneThen' : 'productionPlan.noMachines';
            return shown.length > 0 ? (
              <Chart machines={shown} now={now} span={span} zoom={zoom} />
            ) : (
              <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t(hint)} />
            );
          }}
        </Loaded>
      </div>
      <Legend />
    </section>
  );
}
