import { useEffect, useState, type ReactNode } from 'react';
import { wall, wallTools, type WallData } from '@shared/boards/wall';
import { formatTime } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { useIsDemo } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { Calls } from './Calls';
import { Dense } from './Dense';
import { shareSize, useMeasured } from './measuring';
import { Scenes } from './Scenes';
import './wall.css';
import './wall-panels.css';
import './wall-scenes.css';

/** Changes are pushed. This is for what the clock alone changes: a new day, a plan that begins, an order that falls late. */
const pollInterval = 30_000;

const reading = { poll: pollInterval, quiet: true };

export function useWall(orgId: number | undefined) {
  const { data, error } = useRead(wall, { orgId }, reading);
  const enabled = data?.display.style === 'scenes' && data.display.scenes.some(({ name }) => name === 'tools');
  const tools = useRead(wallTools, { orgId }, { ...reading, enabled });
  return { data, tools: tools.data, error: error ?? (enabled ? tools.error : null) };
}

/** The time, renewed every second. */
function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return now;
}

function Clock({ board }: { board: WallData }) {
  const t = useT();
  const [date, time] = formatTime(useNow(), board.timeZone).split(' ');
  return (
    <div className="wall-clock">
      <span>
        {board.display.style === 'dense' && <span>{date}</span>}
        <span>{t('wall.updated', { time: board.at.slice(11) })}</span>
      </span>
      <time>{time}</time>
    </div>
  );
}

interface Props {
  query: ReturnType<typeof useWall>;
  /** Beside the clock. */
  controls?: ReactNode;
  /** Hides the pointer and the controls. */
  unattended?: boolean;
}

/** The wall screen. It fills its parent and scales with it. When it cannot refresh, it keeps its figures and says so. */
export function Wall({ query: { data: board, tools, error }, controls, unattended }: Props) {
  const t = useT();
  const demo = useIsDemo();
  const cutOff = useSession((state) => state.offline || state.expired);
  const [measure, { width, height }] = useMeasured();
  const stale = !!board && (!!error || cutOff);
  const portrait = height > width;

  return (
    <div ref={shareSize} className="wall-frame" data-unattended={unattended}>
      <div ref={measure} className="wall" data-stale={stale} data-style={board?.display.style} data-portrait={portrait}>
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
          width > 0 && (
            <>
              <Calls calls={board.calls} most={portrait ? 1 : 3} />
              {board.display.style === 'dense' ? (
                <Dense board={board} portrait={portrait} />
              ) : (
                <Scenes board={board} tools={tools} />
              )}
            </>
          )
        ) : (
          <p className="wall-empty" role={error ? 'alert' : undefined}>
            {error?.message}
          </p>
        )}
      </div>
    </div>
  );
}
