import type { WallData } from '@shared/boards/wall';
import { tileGrid } from '@shared/boards/wall-scenes';
import { useT } from '@renderer/state/i18n';
import type { SceneProps } from './figure-scenes';
import { useMeasured } from './measuring';
import { MachineName } from './parts';
import { usePages } from './use-pages';

type State = WallData['production']['tiles'][number]['state'];

/** Each state's own shape, in a square of 10, the most pressing first. Drawn, because a TV's fonts may lack such signs. */
const signs: Record<State, string> = {
  fault: 'M0 2 2 0 5 3 8 0 10 2 7 5 10 8 8 10 5 7 2 10 0 8 3 5z',
  down: 'M0 3.5h10v3H0z',
  stopped: 'M.5.5h9v9h-9z',
  overrunning: 'M5 0l5 9.5H0z',
  paused: 'M1 0h3v10H1zM6 0h3v10H6z',
  setup: 'M5 0l5 5-5 5-5-5z',
  running: 'M1 0l9 5-9 5z',
  planned: 'M1 0l9 5-9 5zM2.6 2.7v4.6L6.7 5z',
  idle: 'M5 .5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM5 2a3 3 0 1 1 0 6 3 3 0 0 1 0-6z',
  off: 'M6 .3a4.8 4.8 0 1 0 3.7 6.2A4 4 0 0 1 6 .3z',
  unknown: 'M0 4h2v2H0zM4 4h2v2H4zM8 4h2v2H8z',
};

const Sign = ({ state }: { state: State }) => (
  <svg viewBox="0 0 10 10" aria-hidden>
    <path d={signs[state]} fill="currentColor" fillRule="evenodd" />
  </svg>
);

/** Every machine as a tile. The key above them counts each state, and names the signs of tiles too small for a word. */
export function MachinesScene({ board: { production }, seconds, onEnd }: SceneProps) {
  const t = useT();
  const { tiles } = production;
  const [measure, room] = useMeasured();
  const { columns, rows, scale, lines, pages, perPage } = tileGrid(tiles.length, room);
  const page = usePages(pages, seconds, onEnd);
  const byState = Map.groupBy(tiles, ({ state }) => state);
  return (
    <>
      <div className="wall-key">
        <h2>{t('wall.scene.machines')}</h2>
        {(Object.keys(signs) as State[])
          .filter((state) => byState.has(state))
          .map((state) => (
            <p key={state} data-state={state}>
              <Sign state={state} />
              {t(`wall.machine.${state}`)} <b>{byState.get(state)?.length}</b>
            </p>
          ))}
        {pages > 1 && <span>{`${page + 1} / ${pages}`}</span>}
      </div>
      <div ref={measure} className="wall-body">
        <ul
          className="wall-tiles"
          style={{
            fontSize: `${scale}em`,
            gridTemplate: `repeat(${rows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))`,
          }}
        >
          {tiles.slice(page * perPage, (page + 1) * perPage).map(({ id, name, state, detail }) => (
            <li key={id} data-state={state}>
              <p>
                {lines === 1 && <Sign state={state} />}
                <MachineName name={name} />
              </p>
              {lines > 1 && (
                <p>
                  <Sign state={state} />
                  {t(`wall.machine.${state}`)}
                </p>
              )}
              {lines > 2 && <p>{detail && <span className="wall-name">{detail}</span>}</p>}
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}
