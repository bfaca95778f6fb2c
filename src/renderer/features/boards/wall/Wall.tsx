import type { CSSProperties, ReactNode } from 'react';
import type { Received } from '@shared/api/route';
import { wall } from '@shared/boards/wall';
import { toolActions } from '@shared/crib/tool-flow';
import { formatTime } from '@shared/time';
import { useBackend } from '@renderer/api/backend';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { useNow } from './use-now';
import { WallList } from './WallList';
import './wall.css';

type Board = Received<typeof wall>;

const pollInterval = 30_000;
const figures = ['onHand', 'inUse', 'takenToday', 'returnedToday', 'lowCount'] as const;

function Clock({ timeZone }: { timeZone: string }) {
  const [date, time] = formatTime(useNow(), timeZone).split(' ');
  return (
    <time className="wall-clock">
      {date} <b>{time}</b>
    </time>
  );
}

function Panels({ board }: { board: Board }) {
  const t = useT();
  const today = board.at.slice(0, 10);
  return (
    <div className="wall-panels">
      <WallList paged title={t('wall.cabinets')} rows={board.cabinets} empty={t('wall.noCabinets')}>
        {({ name, onHand, maxQty }) => (
          <>
            <span className="wall-main">
              {name}
              <i className="wall-bar" style={{ '--fill': maxQty && onHand / maxQty } as CSSProperties} />
            </span>
            <b>{`${onHand} / ${maxQty}`}</b>
          </>
        )}
      </WallList>
      <WallList paged title={t('wall.low')} rows={board.low} empty={t('dashboard.noneLow')}>
        {({ cabinetName, position, productName, specification, onHand }) => (
          <>
            <span className="wall-main">
              {`${productName} ${specification}`}
              <small>{`${cabinetName} ${position}`}</small>
            </span>
            <b data-tone={onHand === 0 ? 'bad' : 'warning'}>
              {onHand === 0 ? t('slot.state.empty') : t('wall.left', { count: onHand })}
            </b>
          </>
        )}
      </WallList>
      <WallList title={t('wall.latest')} rows={board.latest} empty={t('wall.noMovements')}>
        {({ occurredAt, action, person, productName, specification, quantity }) => (
          <>
            <span className="wall-main">
              {`${productName} ${specification}`}
              <small>{`${occurredAt.slice(occurredAt.startsWith(today) ? 11 : 5, 16)} ${person}`}</small>
            </span>
            <b data-tone={action}>{`${t(toolActions.label(action))} ${quantity}`}</b>
          </>
        )}
      </WallList>
    </div>
  );
}

interface Props {
  factory: { shortName: string; timeZone: string };
  /** Beside the clock. */
  controls?: ReactNode;
}

/** The wall screen. It fills its parent and scales with it. When it cannot refresh, it keeps its figures and says so. */
export function Wall({ factory, controls }: Props) {
  const t = useT();
  const demo = useBackend((state) => state.health?.demo);
  const cutOff = useSession((state) => state.offline || state.expired);
  const { data: board, error } = useRead(wall, {}, { poll: pollInterval, quiet: true });

  return (
    <div className="wall-frame">
      <div className="wall">
        <header>
          <h1>{`${factory.shortName} ${t('wall.heading')}`}</h1>
          {demo && <span className="wall-demo">{t('common.demo')}</span>}
          <span className="wall-updated">{board && t('wall.updated', { time: board.at.slice(11) })}</span>
          {controls}
          <Clock timeZone={factory.timeZone} />
        </header>
        {(error || cutOff) && (
          <p className="wall-stale" role="alert">
            {board && t('wall.stale', { time: board.at })} {error?.message}
          </p>
        )}
        {board && (
          <>
            <dl className="wall-figures">
              {figures.map((name) => (
                <div
                  key={name}
                  data-figure={name}
                  data-tone={name === 'lowCount' && board.lowCount > 0 ? 'warning' : undefined}
                >
                  <dt>{t(`dashboard.${name}`)}</dt>
                  <dd>{formatNumber(board[name])}</dd>
                </div>
              ))}
            </dl>
            <Panels board={board} />
          </>
        )}
      </div>
    </div>
  );
}
