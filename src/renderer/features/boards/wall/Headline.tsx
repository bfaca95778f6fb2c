import type { WallData } from '@shared/boards/wall';
import type { WallFigure } from '@shared/boards/wall-layout';
import type { Translate } from '@shared/core/i18n/messages';
import { formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { Bar, fraction, type Tone } from './parts';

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
      return counted(board.alarmCount, 'warning', latest ? t(`alarm.kind.${latest.kind}`) : t('wall.note.calm'));
    }
    case 'offline':
      return counted(board.offlineCount, 'warning', t('wall.note.cabinets', { total: board.cabinetCount }));
    case 'lowCount':
      return counted(board.lowCount, 'warning');
    default:
      return { value: formatNumber(board[name]) };
  }
}

/** The figures that can be read from across the shop. */
export function Headline({ board }: { board: WallData }) {
  const t = useT();
  if (board.layout.figures.length === 0) return null;
  return (
    <dl className="wall-figures">
      {board.layout.figures.map((name) => {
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
