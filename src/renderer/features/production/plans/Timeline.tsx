import { LeftOutlined, RightOutlined, WarningOutlined } from '@ant-design/icons';
import { Button, Checkbox, Empty, Segmented } from 'antd';
import { useState, type CSSProperties } from 'react';
import type { Received } from '@shared/core/api/route';
import { planStates, productionPlans } from '@shared/production/plans';
import { dateFormat, day, hour, minute } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { Loaded } from '@renderer/kit/Loaded';
import { useLanguage, useT } from '@renderer/state/i18n';
import { inLanes, shareOf, type Span } from './lanes';
import { asPercent, PlanBar, stateIcons } from './PlanBar';
import { wallMs, wallText } from './wall-time';
import './timeline.css';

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
            <div title={name}>{name}</div>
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
  const [chosenDay, setChosenDay] = useState<string | null>(null);
  const [zoom, setZoom] = useState<Zoom>('week');
  const [withIdle, setWithIdle] = useState(true);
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
          onChange={setZoom}
          options={(['day', 'week'] as const).map((value) => ({ value, label: t(`productionPlan.${value}`) }))}
        />
        <Button aria-label={t('productionPlan.earlier')} icon={<LeftOutlined />} onClick={() => move(-1)} />
        <div className="timeline-day">
          <DateInput aria-label={t('productionPlan.field.firstDay')} value={firstDay} onChange={setChosenDay} />
        </div>
        <Button aria-label={t('productionPlan.later')} icon={<RightOutlined />} onClick={() => move(1)} />
        <Button onClick={() => setChosenDay(null)}>{t('kit.range.today')}</Button>
        <Checkbox checked={withIdle} onChange={({ target }) => setWithIdle(target.checked)}>
          {t('productionPlan.withIdle')}
        </Checkbox>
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
