import { ClockCircleOutlined, MoreOutlined, ToolOutlined } from '@ant-design/icons';
import { memo, useEffect, useMemo, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { hour } from '@shared/core/time';
import { downtimes } from '@shared/plant/downtime';
import type { Span } from '@shared/plant/production-day';
import type { BoardMachine } from '@shared/production/timeline';
import { DowntimeDialog } from '@renderer/features/plant/downtime/DowntimeDialog';
import { usePermitted } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { PageDropdown } from '@renderer/kit/PageDropdown';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { useJobListAction } from '../plans/JobList';
import { shortSpan } from '../plans/wall-time';
import { PlanBar } from './PlanBar';
import { inLanes, loadOf, placeOf, shareOf, spanOf, type LaidBar } from './spans';

interface OfMachine {
  machine: BoardMachine;
  shown: Span;
}

const inHours = (time: number) => Math.round((time / hour) * 10) / 10;

function Load({ machine, shown }: OfMachine) {
  const t = useT();
  const { planned, available } = loadOf(machine, shown);
  const words = t('productionPlan.work.hours', { planned: inHours(planned), working: inHours(available) });
  const percent = available > 0 ? Math.round((planned / available) * 100) : null;
  return (
    <span
      className="timeline-load"
      role="img"
      title={words}
      aria-label={words}
      data-over={(percent ?? 0) > 100}
      style={{ '--load': `${Math.min(percent ?? 0, 100)}%` } as CSSProperties}
    >
      {percent === null ? '-' : `${percent}%`}
    </span>
  );
}

const MachineMenu = memo(function MachineMenu({ id, name }: Pick<BoardMachine, 'id' | 'name'>) {
  const t = useT();
  const { show } = usePage();
  const actions = usePermitted([
    useJobListAction()([id]),
    {
      label: t('downtime.report'),
      icon: <ToolOutlined />,
      permission: downtimes.add,
      run: () => show(<DowntimeDialog initial={{ machineId: id }} />),
    },
  ]);
  if (actions.length === 0) return null;
  const items = actions.map(({ label, icon, run }) => ({
    key: label,
    label,
    icon: <span aria-hidden>{icon}</span>,
    onClick: run,
  }));
  return (
    <PageDropdown menu={{ items }}>
      <button type="button" className="timeline-menu" aria-label={t('timeline.menuOf', { machine: name })}>
        <MoreOutlined aria-hidden />
      </button>
    </PageDropdown>
  );
});

/** One shape, since a month of nights on many machines would be thousands of elements. */
function TimeOff({ machine, shown }: OfMachine) {
  const x = (ms: number) => (shareOf(shown, ms) * 1000).toFixed(2);
  const working = machine.working.map(spanOf).map(({ from, until }) => `M${x(from)} 0H${x(until)}V1H${x(from)}Z`);
  return (
    <svg className="timeline-off" viewBox="0 0 1000 1" preserveAspectRatio="none" aria-hidden>
      <path fillRule="evenodd" d={`M0 0H1000V1H0Z${working.join('')}`} />
    </svg>
  );
}

const Contents = memo(function Contents({ machine, shown, laid }: OfMachine & { laid: readonly LaidBar[] }) {
  const t = useT();
  const { id, name, code, own } = machine;
  const behind = laid.filter(({ isBehind }) => isBehind);
  const overdue = behind.length > 0 ? t('timeline.behind', { count: behind.length }) : '';
  return (
    <>
      <div className="timeline-machine">
        <div title={`${code} ${name}`}>
          <RecordLink kind="machine" id={id}>
            {name}
          </RecordLink>
        </div>
        {behind[0] && (
          <button
            type="button"
            className="timeline-behind"
            data-reveal={behind[0].bar.id}
            title={overdue}
            aria-label={overdue}
          >
            <ClockCircleOutlined aria-hidden />
            {behind.length}
          </button>
        )}
        {own && <Load machine={machine} shown={shown} />}
        {own && <MachineMenu id={id} name={name} />}
      </div>
      <div className="timeline-track">
        <TimeOff machine={machine} shown={shown} />
        {machine.downtimes.map((down) => (
          <span
            key={`${down.startAt} ${down.endAt} ${down.reason}`}
            className="timeline-down"
            style={placeOf(shown, spanOf(down))}
          >
            <span title={[t('timeline.legend.down'), down.reason, shortSpan(down)].filter(Boolean).join(' · ')}>
              <ToolOutlined aria-hidden /> {down.reason}
            </span>
          </span>
        ))}
        {laid.map((one, index) => (
          <PlanBar key={`${one.bar.id} ${one.bar.plannedOn}`} {...one} shown={shown} isFirst={index === 0} />
        ))}
      </div>
    </>
  );
});

/** Only the rows in or near view are drawn in full: one drop can push hundreds of bars. */
function useIsNear(atFirst: boolean) {
  const row = useRef<HTMLDivElement>(null);
  const [isNear, setNear] = useState(atFirst);
  useEffect(() => {
    if (!row.current) return undefined;
    const observer = new IntersectionObserver((entries) => setNear(!!entries.at(-1)?.isIntersecting), {
      root: row.current.closest('.timeline-scroll'),
      rootMargin: '120px 0px',
    });
    observer.observe(row.current);
    return () => observer.disconnect();
  }, []);
  return { row, isNear };
}

interface Props extends OfMachine {
  isAtTop: boolean;
  /** It cannot take the bar that is being dragged. */
  isUnable: boolean;
  /** Lies over its track. */
  overlay?: ReactNode;
}

export const MachineRow = memo(function MachineRow({ machine, shown, isAtTop, isUnable, overlay }: Props) {
  const { row, isNear } = useIsNear(isAtTop);
  const laid = useMemo(() => inLanes(machine.bars, shown), [machine.bars, shown]);
  const lanes = laid.reduce((most, { lane }) => Math.max(most, lane + 1), 1);
  return (
    <div
      ref={row}
      className="timeline-row"
      role="group"
      aria-label={machine.name}
      data-machine={machine.id}
      data-unable={isUnable || undefined}
      style={{ '--lanes': lanes } as CSSProperties}
    >
      {isNear ? (
        <Contents machine={machine} shown={shown} laid={laid} />
      ) : (
        <div className="timeline-machine">
          <div>{machine.name}</div>
        </div>
      )}
      {overlay && <div className="timeline-overlay">{overlay}</div>}
    </div>
  );
});
