import { useRef, type CSSProperties, type KeyboardEvent, type MouseEvent, type ReactNode, type RefObject } from 'react';
import type { Span } from '@shared/plant/production-day';
import { schedule } from '@shared/production/schedule';
import type { Board } from '@shared/production/timeline';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { shortSpan, wallText } from '../plans/wall-time';
import { MachineRow } from './MachineRow';
import { choose, seek, useMarks } from './marks';
import { PlanDrawer } from './PlanDrawer';
import { msOf, placeOf, shareOf } from './spans';
import { TimeScale } from './TimeScale';
import { canTake, useDrag, type Aim, type Drag } from './use-drag';
import { zooms, type Zoom } from './use-view';

/** Beside the pointer: where the bar would go, or why it cannot. */
function DragNote({ drag: { pointer }, aim, machine }: { drag: Drag; aim: Aim; machine?: string }) {
  const t = useT();
  const side = pointer.x / window.innerWidth;
  return (
    <div
      className="timeline-note"
      role="status"
      data-trouble={aim.trouble ?? undefined}
      style={{ left: pointer.x, top: pointer.y, transform: `translate(${-side * 100}%, calc(-100% - 22px))` }}
    >
      {`${machine} · ${shortSpan({ startAt: wallText(aim.from), endAt: wallText(aim.until) })}`}
      {aim.trouble && <div>{t(`timeline.trouble.${aim.trouble}`)}</div>}
    </div>
  );
}

function goAlongRow({ key, target }: KeyboardEvent) {
  if (!(target instanceof HTMLElement) || !target.matches('.plan-bar')) return;
  const bars = [...(target.parentElement?.querySelectorAll<HTMLElement>('.plan-bar') ?? [])];
  const step = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
  if (step !== 0) bars[bars.indexOf(target) + step]?.focus();
  if (key === 'Escape') choose(null);
}

/** So many rows are drawn before it is known which are in view. */
const rowsAtFirst = 20;

interface Props extends Board {
  shown: Span;
  zoom: Zoom;
  corner: ReactNode;
  /** Stands where there are no rows. */
  empty: ReactNode;
  scroller: RefObject<HTMLDivElement | null>;
  onPage: (step: 1 | -1) => void;
}

export function Chart({ zoom, corner, empty, ...board }: Props) {
  const { machines, shown } = board;
  const { show } = usePage();
  const mayEdit = useCan()(schedule.move);
  const scale = useRef<HTMLDivElement>(null);
  const { drag, press, isClick } = useDrag({ ...board, scale });
  const now = msOf(board.now);

  // One handler for all the bars, so that they need not render again whenever the chart does.
  function barAt({ target }: MouseEvent, attribute: 'data-plan' | 'data-reveal') {
    const idOf = (name: string) => Number((target as Element).closest(`[${name}]`)?.getAttribute(name));
    const [machineId, id] = [idOf('data-machine'), idOf(attribute)];
    const bar = machines.find((machine) => machine.id === machineId)?.bars.find((one) => one.id === id);
    return bar && ([bar, machineId] as const);
  }

  function onClick(event: MouseEvent) {
    if (!isClick()) return;
    const [overdue, [bar] = []] = [barAt(event, 'data-reveal'), barAt(event, 'data-plan')];
    if (overdue) seek({ ...overdue[0], machineId: overdue[1] });
    else if (bar && useMarks.getState().chosen?.id === bar.id) show(<PlanDrawer id={bar.id} />);
    else if (bar || (event.target as Element).closest('.timeline-track')) choose(bar ?? null);
  }

  const aim = drag?.aim;
  const fedAt = drag?.grip.bar.fedAt;
  const ghost = aim && (
    <span className="timeline-ghost" data-trouble={aim.trouble ?? undefined} style={placeOf(shown, aim)}>
      {drag.grip.bar.partName}
    </span>
  );
  return (
    <div
      className="timeline-chart"
      role="presentation"
      data-editable={mayEdit}
      data-dragging={drag ? (drag.isDropped ? 'dropped' : 'held') : undefined}
      style={{ '--grid': (shown.until - shown.from) / zooms[zoom].grid } as CSSProperties}
      onPointerDown={(event) => {
        const pressed = mayEdit && barAt(event, 'data-plan');
        if (pressed) press(event, ...pressed);
      }}
      onClick={onClick}
      onKeyDown={goAlongRow}
    >
      <TimeScale now={now} shown={shown} zoom={zoom} corner={corner} track={scale} />
      {machines.map((machine, index) => (
        <MachineRow
          key={machine.id}
          machine={machine}
          shown={shown}
          isAtTop={index < rowsAtFirst}
          isUnable={!!drag && !canTake(machine, drag.grip)}
          overlay={aim?.machineId === machine.id ? ghost : undefined}
        />
      ))}
      {machines.length === 0 && empty}
      <div className="timeline-overlay">
        {fedAt && msOf(fedAt) > shown.from && (
          <span className="timeline-unfed" style={placeOf(shown, { from: shown.from, until: msOf(fedAt) })} />
        )}
        {now >= shown.from && now < shown.until && machines.length > 0 && (
          <span className="timeline-now" style={{ left: `${shareOf(shown, now) * 100}%` }} />
        )}
      </div>
      {aim && !drag.isDropped && (
        <DragNote drag={drag} aim={aim} machine={machines.find(({ id }) => id === aim.machineId)?.name} />
      )}
    </div>
  );
}
