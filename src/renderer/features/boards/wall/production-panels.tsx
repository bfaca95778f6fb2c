import type { CSSProperties } from 'react';
import type { WallData } from '@shared/boards/wall';
import type { Translate } from '@shared/core/i18n/messages';
import { productionOrderStatus, productionOrderStatuses } from '@shared/production/flow';
import { reminderCategories } from '@shared/production/reminders';
import { formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { shareSize, useMeasured } from './measuring';
import { briefTime, Counts, fraction, Panel, WallList, type Entry } from './parts';

type Props = { board: WallData };

const machineTones = {
  running: 'good',
  setup: 'good',
  stopped: 'warning',
  fault: 'bad',
  planned: 'dim',
  unknown: 'dim',
  off: 'dim',
  overrunning: 'warning',
  paused: 'warning',
  idle: 'dim',
  down: 'bad',
} as const;

export const reportsStates = ({ tiles, machines }: WallData['production']) =>
  machines.some(({ since }) => since !== null) ||
  tiles.some(({ state }) => ['running', 'setup', 'stopped', 'fault', 'unknown'].includes(state));

export function Machines({ board: { production, at } }: Props) {
  const t = useT();
  const entries = production.machines.map(({ id, name, state, downReason, stopReason, isOnJob, job }): Entry => {
    const machine = { id, name, state: t(`wall.machine.${state}`), tone: machineTones[state] };
    if (downReason !== null) return Object.assign(machine, { detail: downReason });
    if (stopReason) return Object.assign(machine, { detail: stopReason });
    if (!job) return Object.assign(machine, { detail: t('wall.noPlan') });
    if (!isOnJob)
      return Object.assign(machine, {
        detail: t('wall.next', { part: job.partName }),
        figure: job.startAt > at ? briefTime(job.startAt, at) : fraction(job.made, job.quantity),
      });
    return Object.assign(machine, {
      detail: [job.partName, job.operation, job.operatorName].filter(Boolean).join(' · '),
      figure: fraction(job.made, job.quantity),
      progress: { part: job.made, whole: job.quantity },
    });
  });
  return (
    <WallList
      title={t('wall.panel.machines')}
      entries={entries}
      total={production.machineCount}
      empty={t('wall.empty.machines')}
    />
  );
}

type Order = WallData['production']['orders'][number];

function figureOf({ status, made, quantity }: Order, t: Translate) {
  const pieces = status === productionOrderStatus.toPlan ? formatNumber(quantity) : fraction(made, quantity);
  return status === productionOrderStatus.underway
    ? pieces
    : `${t(productionOrderStatuses.label(`${status}`))} · ${pieces}`;
}

export function dueOf({ daysLeft, dueDate }: Order, t: Translate) {
  if (daysLeft < 0) return { state: t('wall.late', { days: -daysLeft }), tone: 'bad' } as const;
  if (daysLeft === 0) return { state: t('wall.dueToday'), tone: 'warning' } as const;
  return { state: t('wall.due', { date: dueDate.slice(5) }), tone: 'plain' } as const;
}

export function Orders({ board: { production } }: Props) {
  const t = useT();
  const entries = production.orders.map((order): Entry => ({
    id: order.id,
    name: order.partName,
    ...dueOf(order, t),
    detail: order.code,
    figure: figureOf(order, t),
    progress: { part: order.progress, whole: 100 },
  }));
  return (
    <WallList
      title={t('wall.panel.orders')}
      entries={entries}
      total={production.openOrders}
      empty={t('wall.empty.orders')}
    />
  );
}

/** In em: room for a date, or for five digits. */
const dayWidth = 3.1;
const compact = new Intl.NumberFormat('en-US', { notation: 'compact' });

export function Trend({ board: { production } }: Props) {
  const t = useT();
  const [measure, { width }] = useMeasured();
  const days = production.days.slice(-Math.max(1, Math.floor(width / dayWidth)));
  const highest = Math.max(...days.flatMap(({ output, planned }) => [output, planned]));
  return (
    <Panel title={t('wall.panel.trend')} note={highest > 0 && <span className="wall-plan-key">{t('wall.plan')}</span>}>
      <div ref={measure} className="wall-body">
        {highest === 0 ? (
          <p className="wall-empty">{t('wall.empty.trend')}</p>
        ) : (
          <ol className="wall-trend">
            {days.map(({ day, output, planned }) => (
              <li key={day} style={{ '--output': output / highest, '--plan': planned / highest } as CSSProperties}>
                <b>{output < 10_000 ? formatNumber(output) : compact.format(output)}</b>
                <i data-planned={planned > 0} />
                <span>{day === production.day ? t('wall.today') : day.slice(5)}</span>
              </li>
            ))}
          </ol>
        )}
      </div>
    </Panel>
  );
}

/** The ring runs clockwise from the top in the order of its legend, which has every figure. */
export function Pieces({ board: { production } }: Props) {
  const t = useT();
  const { pieces } = production;
  const total = pieces.reduce((sum, { quantity }) => sum + quantity, 0);
  const before = (index: number) => pieces.slice(0, index).reduce((sum, { percent }) => sum + percent, 0);
  const arcs = pieces.map(({ stage }, index) => `var(--${stage}) ${before(index)}% ${before(index + 1)}%`);
  return (
    <Panel title={t('wall.panel.pieces')} count={total}>
      <div ref={shareSize} className="wall-body">
        {total === 0 ? (
          <p className="wall-empty">{t('wall.empty.orders')}</p>
        ) : (
          <div className="wall-shares">
            <i style={{ background: `conic-gradient(${arcs.join()})` }} />
            <ul>
              {pieces.map(({ stage, quantity, percent }) => (
                <li key={stage} style={{ '--key': `var(--${stage})` } as CSSProperties}>
                  <span>{t(`wall.stage.${stage}`)}</span>
                  <span className="wall-quantity">{formatNumber(quantity)}</span>
                  <b>{`${percent.toFixed(1)}%`}</b>
                </li>
              ))}
            </ul>
          </div>
        )}
      </div>
    </Panel>
  );
}

export function Queues({ board: { production } }: Props) {
  const t = useT();
  const counts = reminderCategories.map(({ name }) => ({
    name,
    label: t(`wall.queue.${name}`),
    value: production.queues[name],
  }));
  return (
    <Panel title={t('wall.panel.queues')}>
      <Counts counts={counts} />
    </Panel>
  );
}
