import type { ComponentType, ReactNode } from 'react';
import type { WallData } from '@shared/boards/wall';
import { panelSizes, wallRows, type WallPanel } from '@shared/boards/wall-layout';
import { formatTime } from '@shared/core/time';
import { useIsDemo } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { Alarms, Cabinets, Crib, Latest, Low } from './crib-panels';
import { Headline } from './Headline';
import { Machines, Orders, Pieces, Queues, Trend } from './production-panels';
import { shareSize } from './share-size';
import { useMeasured } from './use-measured';
import { useNow } from './use-now';
import './wall.css';
import './wall-panels.css';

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
  return wallRows(board.layout.panels, portrait).map((row) => (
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
