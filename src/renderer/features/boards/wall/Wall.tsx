import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { wall, type WallData } from '@shared/boards/wall';
import {
  panelSizes,
  wallRows,
  withoutCabinets,
  withoutProduction,
  type WallFigure,
  type WallPanel,
} from '@shared/boards/wall-layout';
import type { Translate } from '@shared/core/i18n/messages';
import { formatTime } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { useIsDemo } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { Alarms, Cabinets, Crib, Latest, Low } from './crib-panels';
import { shareSize, useMeasured } from './measuring';
import { Bar, fraction, type Tone } from './parts';
import { Machines, Orders, Pieces, Queues, Trend } from './production-panels';
import './wall.css';
import './wall-panels.css';

/** Changes are pushed. This is for what the clock alone changes: a new day, a plan that begins, an order that falls late. */
const pollInterval = 30_000;

export const useWall = (orgId: number | undefined) => useRead(wall, { orgId }, { poll: pollInterval, quiet: true });

/** The time, renewed every second. */
function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

interface Figure {
  value: string;
  /** Smaller, after the value. */
  unit?: string;
  /** At the other end of the label's line. */
  aside?: string;
  note?: string;
  tone?: Tone;
  progress?: { part: number; whole: number };
}

const none = '–';

const counted = (count: number, tone: Tone, note?: string): Figure => ({
  value: formatNumber(count),
  tone: count > 0 ? tone : undefined,
  note,
});

function figureOf(name: WallFigure, board: WallData, t: Translate): Figure {
  const { output, planned, plannedByNow, yieldPercent, days, ...now } = board.production;
  const yesterday = days.at(-2);
  const before = (figure: string) => t('wall.note.yesterday', { figure });
  switch (name) {
    case 'output':
      return {
        value: formatNumber(output),
        unit: `/ ${formatNumber(planned)}`,
        aside: planned > 0 ? t('wall.note.dueByNow', { total: formatNumber(plannedByNow) }) : undefined,
        note: yesterday && before(fraction(yesterday.output, yesterday.planned)),
        progress: { part: output, whole: planned },
      };
    case 'yield': {
      const earlier = yesterday?.yieldPercent ?? null;
      const note = before(earlier === null ? none : `${earlier.toFixed(1)}%`);
      return yieldPercent === null ? { value: none, note } : { value: yieldPercent.toFixed(1), unit: '%', note };
    }
    case 'lateOrders':
      return counted(now.lateOrders, 'bad', t('wall.note.open', { total: formatNumber(now.openOrders) }));
    case 'machines':
      return {
        value: formatNumber(now.machinesRunning),
        unit: `/ ${formatNumber(now.machineCount)}`,
        note: t('wall.note.overrunning', { total: now.machinesOverrunning }),
      };
    case 'alarms': {
      const [latest] = board.alarms;
      // A shortage lasts after its alarm has been handled.
      const otherwise =
        board.belowMinimum > 0 ? t('wall.note.short', { total: board.belowMinimum }) : t('wall.note.calm');
      return counted(board.alarmCount, 'warning', latest ? t(`alarm.kind.${latest.kind}`) : otherwise);
    }
    case 'offline':
      return counted(board.offlineCount, 'warning', t('wall.note.cabinets', { total: board.cabinetCount }));
    case 'lowCount':
    case 'belowMinimum':
      return counted(board[name], 'warning');
    default:
      return { value: formatNumber(board[name]) };
  }
}

function layoutOf({ layout, hasProduction, hasCabinets }: WallData) {
  const used = hasProduction ? layout : withoutProduction(layout);
  return hasCabinets ? used : withoutCabinets(used);
}

/** The figures that can be read from across the shop. */
function Headline({ board }: { board: WallData }) {
  const t = useT();
  const { figures } = layoutOf(board);
  if (figures.length === 0) return null;
  return (
    <dl className="wall-figures">
      {figures.map((name) => {
        const { value, unit, aside, note, tone, progress } = figureOf(name, board, t);
        return (
          <div key={name} data-headline={name}>
            <dt>
              {t(`wall.figure.${name}`)} {aside && <span>{aside}</span>}
            </dt>
            <dd className="wall-value" data-tone={tone}>
              <b>{value}</b> {unit}
            </dd>
            {note && (
              <dd className="wall-note">
                {note} {progress && <Bar {...progress} />}
              </dd>
            )}
          </div>
        );
      })}
    </dl>
  );
}

const panels: Record<WallPanel, ComponentType<{ board: WallData }>> = {
  machines: Machines,
  orders: Orders,
  trend: Trend,
  pieces: Pieces,
  queues: Queues,
  crib: Crib,
  low: Low,
  alarms: Alarms,
  cabinets: Cabinets,
  latest: Latest,
};

function Clock({ board }: { board: WallData }) {
  const t = useT();
  const [date, time] = formatTime(useNow(), board.timeZone).split(' ');
  return (
    <div className="wall-clock">
      <span>
        <span>{date}</span>
        <span>{t('wall.updated', { time: board.at.slice(11) })}</span>
      </span>
      <time>{time}</time>
    </div>
  );
}

function Rows({ board, portrait }: { board: WallData; portrait: boolean }) {
  return wallRows(layoutOf(board).panels, portrait).map((row) => (
    <div
      key={row.join()}
      className="wall-row"
      style={{ flexGrow: Math.max(...row.map((name) => panelSizes[name].height)) }}
    >
      {row.map((name) => {
        const [Panel, { width }] = [panels[name], panelSizes[name]];
        return (
          <div
            key={name}
            ref={shareSize}
            data-panel={name}
            style={{ flexGrow: width, minWidth: `${Math.min(width, 20)}em` }}
          >
            <Panel board={board} />
          </div>
        );
      })}
    </div>
  ));
}

interface Props {
  query: { data: WallData | undefined; error: Error | null };
  /** Beside the clock. */
  controls?: ReactNode;
  /** Hides the pointer and the controls. */
  unattended?: boolean;
}

/** The wall screen. It fills its parent and scales with it. When it cannot refresh, it keeps its figures and says so. */
export function Wall({ query: { data: board, error }, controls, unattended }: Props) {
  const t = useT();
  const demo = useIsDemo();
  const cutOff = useSession((state) => state.offline || state.expired);
  const [measure, { width, height }] = useMeasured();
  const stale = !!board && (!!error || cutOff);

  return (
    <div ref={shareSize} className="wall-frame" data-unattended={unattended}>
      <div ref={measure} className="wall" data-stale={stale}>
        <header>
          <h1>{board?.title ?? t('wall.title')}</h1>
          {demo && <span className="wall-demo">{t('common.demo')}</span>}
          <span className="wall-controls-place">{controls}</span>
          {board && <Clock board={board} />}
        </header>
        {stale && (
          <p className="wall-stale" role="alert">
            <b>{t('wall.stale', { time: board.at })}</b> {error?.message}
          </p>
        )}
        {board ? (
          <>
            <Headline board={board} />
            {width > 0 && <Rows board={board} portrait={height > width} />}
          </>
        ) : (
          <p className="wall-empty" role={error ? 'alert' : undefined}>
            {error?.message}
          </p>
        )}
      </div>
    </div>
  );
}
