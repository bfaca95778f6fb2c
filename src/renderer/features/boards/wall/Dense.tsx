// The dense layout, for a screen that people stand at: headline figures, and panels under them.
import type { ComponentType } from 'react';
import type { WallData } from '@shared/boards/wall';
import {
  panelSizes,
  wallRows,
  withoutCabinets,
  withoutProduction,
  type WallFigure,
  type WallPanel,
} from '@shared/boards/wall-layout';
import type { Translate } from '@shared/core/i18n/messages';
import { formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { Alarms, Cabinets, Crib, Latest, Low } from './crib-panels';
import { shareSize } from './measuring';
import { Bar, fraction, type Tone } from './parts';
import { Machines, Orders, Pieces, Queues, reportsStates, Trend } from './production-panels';

interface Figure {
  /** In place of its usual one. */
  label?: string;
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
    case 'machines': {
      const unit = `/ ${formatNumber(now.machineCount)}`;
      if (reportsStates(board.production))
        return {
          value: formatNumber(now.machinesRunning),
          unit,
          note: t('wall.note.planned', { total: now.machinesPlanned }),
        };
      const note = t('wall.note.overrunning', { total: now.machinesOverrunning });
      return { label: t('wall.machinesPlanned'), value: formatNumber(now.machinesPlanned), unit, note };
    }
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
        const { label, value, unit, aside, note, tone, progress } = figureOf(name, board, t);
        return (
          <div key={name} data-headline={name}>
            <dt>
              {label ?? t(`wall.figure.${name}`)} {aside && <span>{aside}</span>}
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

export const Dense = ({ board, portrait }: { board: WallData; portrait: boolean }) => (
  <>
    <Headline board={board} />
    <Rows board={board} portrait={portrait} />
  </>
);
