// The scenes of output, late orders and tools.
import type { CSSProperties } from 'react';
import type { WallData, WallTools } from '@shared/boards/wall';
import { formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { lowEntries } from './crib-panels';
import { useMeasured } from './measuring';
import { Bar, fraction, type Entry } from './parts';
import { dueOf } from './production-panels';
import { usePages } from './use-pages';

export interface SceneProps {
  board: WallData;
  tools: WallTools | undefined;
  /** For each of its pages. */
  seconds: number;
  onEnd: () => void;
}

export function OutputScene({ board: { production }, seconds, onEnd }: SceneProps) {
  const t = useT();
  usePages(1, seconds, onEnd);
  const { output, planned, plannedByNow, yieldPercent, days } = production;
  const yesterday = days.at(-2);
  const lead = output - plannedByNow;
  const pace = planned === 0 ? 'unplanned' : lead < 0 ? 'behind' : lead > 0 ? 'ahead' : 'even';
  const tones = { unplanned: 'dim', behind: 'warning', ahead: 'good', even: 'good' } as const;
  const facts = [
    planned > 0 && { label: t('wall.pace.dueByNow'), value: formatNumber(plannedByNow) },
    yieldPercent !== null && { label: t('wall.figure.yield'), value: `${yieldPercent.toFixed(1)}%` },
    yesterday && { label: t('wall.pace.yesterday'), value: fraction(yesterday.output, yesterday.planned) },
  ].filter((fact) => !!fact);
  return (
    <>
      <h2>{t('wall.figure.output')}</h2>
      <div className="wall-output">
        <p className="wall-made" data-headline="output">
          <b>{formatNumber(output)}</b> {planned > 0 && <span>{`/ ${formatNumber(planned)}`}</span>}
        </p>
        {planned > 0 && (
          <div className="wall-pace" style={{ '--due': plannedByNow / planned } as CSSProperties}>
            <Bar part={output} whole={planned} tone={tones[pace]} />
          </div>
        )}
        <p className="wall-verdict" data-tone={tones[pace]}>
          {t(`wall.pace.${pace}`, { total: formatNumber(Math.abs(lead)) })}
        </p>
        <dl>
          {facts.map(({ label, value }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </div>
    </>
  );
}

type Line = Pick<Entry, 'name' | 'state' | 'tone' | 'detail'> & { id: number | string };

/** The least that a line needs, in its own em. */
const lineSize = { width: 17, height: 2.75 };
const moreHeight = 1.3;

/** The most pressing lines that fit whole, and how many more there are of `total`. A few are written larger. */
function Lines({ lines, total }: { lines: readonly Line[]; total: number }) {
  const t = useT();
  const [measure, room] = useMeasured();
  const gridAt = (scale: number, spare = 0) => ({
    scale,
    columns: Math.max(1, Math.floor(room.width / scale / lineSize.width)),
    rows: Math.max(1, Math.floor((room.height - spare) / scale / lineSize.height)),
  });
  const { scale, columns, rows } =
    [2, 1.4, 1]
      .filter((one) => one === 1 || one * lineSize.width <= room.width)
      .map((one) => gridAt(one))
      .find((grid) => grid.columns * grid.rows >= total) ??
    gridAt(room.width >= 1.4 * lineSize.width ? 1.4 : 1, moreHeight);
  const shown = lines.slice(0, columns * rows);
  return (
    <div ref={measure} className="wall-body wall-lines">
      <ul
        style={{
          fontSize: `${scale}em`,
          gridTemplate: `repeat(${rows}, minmax(0, 1fr)) / repeat(${Math.ceil(shown.length / rows) || 1}, minmax(0, 1fr))`,
        }}
      >
        {shown.map(({ id, name, state, tone, detail }) => (
          <li key={id}>
            <p>
              <b className="wall-name">{name}</b>
            </p>
            <p>
              <span className="wall-name">{detail}</span>
              <b data-tone={tone}>{state}</b>
            </p>
          </li>
        ))}
      </ul>
      {total > shown.length && <p data-tone="dim">{t('wall.more', { total: formatNumber(total - shown.length) })}</p>}
    </div>
  );
}

const mostDueNext = 3;

export function LateScene({ board: { production }, seconds, onEnd }: SceneProps) {
  const t = useT();
  usePages(1, seconds, onEnd);
  const { lateOrders, orders } = production;
  const listed = lateOrders > 0 ? orders.filter(({ daysLeft }) => daysLeft < 0) : orders.slice(0, mostDueNext);
  const lines = listed.map((order) => ({
    id: order.id,
    name: order.partName,
    detail: `${fraction(order.made, order.quantity)} · ${order.code}`,
    ...dueOf(order, t),
  }));
  return (
    <>
      <h2 className="wall-verdict" data-tone={lateOrders > 0 ? 'bad' : 'good'}>
        {lateOrders > 0 ? t('wall.lateCount', { total: formatNumber(lateOrders) }) : t('wall.noneLate')}
      </h2>
      {lateOrders === 0 && lines.length > 0 && <h3>{t('wall.dueNext')}</h3>}
      <Lines lines={lines} total={lateOrders || lines.length} />
    </>
  );
}

const toolName = ({ productName, specification }: { productName: string; specification: string }) =>
  `${productName} ${specification}`.trim();

export function ToolsScene({ board, tools, seconds, onEnd }: SceneProps) {
  const t = useT();
  usePages(1, seconds, onEnd);
  const ofLists = ({ short, shortCount, due, dueCount }: WallTools) => [
    {
      name: 'short' as const,
      total: shortCount,
      lines: short.map((tool): Line => ({
        id: tool.productId,
        name: toolName(tool),
        detail: tool.neededFor,
        state: t('wall.tools.lacking', { total: formatNumber(tool.short) }),
        tone: 'bad',
      })),
    },
    {
      name: 'due' as const,
      total: dueCount,
      lines: due.map(({ key, machineName, station, piecesLeft, ...tool }): Line => {
        const left = piecesLeft ?? 0;
        return {
          id: key,
          name: `${station} · ${machineName}`,
          detail: toolName(tool),
          state: left < 0 ? t('due.state.overdue') : t('wall.tools.piecesLeft', { total: formatNumber(left) }),
          tone: left < 0 ? 'bad' : 'warning',
        };
      }),
    },
  ];
  const groups = [
    ...(tools?.hasToolLists ? ofLists(tools) : []),
    { name: 'low' as const, total: board.lowCount + board.belowMinimum, lines: lowEntries(board, t) },
  ];
  return (
    <>
      <h2>{t('wall.scene.tools')}</h2>
      <div className="wall-groups">
        {groups.map(({ name, total, lines }) => (
          <div key={name} data-group={name}>
            <h3>
              <span>{t(`wall.tools.${name}`)}</span>
              <b data-tone={total === 0 ? 'good' : name === 'short' ? 'bad' : 'warning'}>{formatNumber(total)}</b>
            </h3>
            {total === 0 ? <p className="wall-empty">{t('wall.tools.none')}</p> : <Lines lines={lines} total={total} />}
          </div>
        ))}
      </div>
    </>
  );
}
