import { columnBuilder } from '@shared/core/api/columns';
import type { KeysUnder, Translate } from '@shared/core/i18n/messages';
import { addDays } from '@shared/plant/production-day';
import { daysLate } from '@shared/production/figures';
import type { ProductionOrderDetails } from '@shared/production/orders';
import { verdicts, type Outlook as Answer } from '@shared/production/outlook';
import { formatNumber } from '@renderer/kit/format';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Panel } from '@renderer/kit/Panel';
import { NameIn } from '@renderer/kit/RecordLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { shortTime } from '../plans/wall-time';

type Order = ProductionOrderDetails;
type Step = Order['steps'][number];
type Row = Step & Partial<Answer['operations'][number]>;

function sentenceOf(order: Order, { reason, stepId, endsOn, operations }: Answer, t: Translate) {
  return t(`productionOrder.outlook.reason.${reason}`, {
    date: endsOn ?? '',
    days: endsOn ? daysLate(order.dueDate, endsOn) : order.daysLate,
    operation: order.steps.find(({ id }) => id === stepId)?.name ?? '',
    pieces: formatNumber(operations.find((one) => one.stepId === stepId)?.unplanned ?? 0),
  });
}

function Verdict({ order, outlook }: { order: Order; outlook: Answer }) {
  const t = useT();
  const { verdict, daysToDue } = outlook;
  const { dueDate, goodParts, quantity } = order;
  const due = daysToDue > 0 ? 'ahead' : daysToDue === 0 ? 'today' : 'past';
  return (
    <div className="order-verdict">
      <p>
        <span className="muted">{t('productionOrder.outlook.question')}</span>
        <ColourTag colour={verdicts.colour(verdict)}>{t(verdicts.label(verdict))}</ColourTag>
        <strong>{sentenceOf(order, outlook, t)}</strong>
      </p>
      <span className="muted">
        {t(`productionOrder.outlook.due.${due}`, { date: dueDate, days: daysToDue })}
        {' · '}
        {t('productionOrder.outlook.good', { good: formatNumber(goodParts), quantity: formatNumber(quantity) })}
      </span>
    </div>
  );
}

/** A line for each machine, with those who are planned on it and those who have reported on it. */
function Crew({ step: { plans, reporters } }: { step: Step }) {
  const t = useT();
  const all = [...plans, ...reporters];
  const distinct = (workers: typeof all, by: 'machineId' | 'operatorId') =>
    workers.filter((worker) => workers.find((first) => first[by] === worker[by]) === worker);
  if (all.length === 0) return <span className="muted">{t('productionOrder.stage.unplanned')}</span>;
  return distinct(all, 'machineId').map((machine) => (
    <div key={machine.machineId} className="order-crew">
      <NameIn row={machine} field="machineName" />
      {distinct(
        all.filter(({ machineId, operatorId }) => machineId === machine.machineId && operatorId !== null),
        'operatorId',
      ).map((worker) => (
        <span key={worker.operatorId}>
          <NameIn row={worker} field="operatorName" />
        </span>
      ))}
    </div>
  ));
}

type ColumnName = KeysUnder<'productionOrder.outlook.column'>;

const col = columnBuilder<ColumnName>();
const work = [col.text('name', { width: 110 }), col.text('plans', { width: 260 }), col.number('good', { width: 70 })];
const arithmetic = [
  col.number('left', { width: 80 }),
  col.number('unplanned', { width: 90 }),
  col.time('plannedUntil', { width: 110 }),
  col.text('pace', { width: 200 }),
  col.date('expectedOn', { width: 110 }),
];

const none = <span className="muted">-</span>;

/** Whether an open order will be late, with each operation's arithmetic. Of a closed one, only who worked on it. */
export function Outlook({ order }: { order: Order }) {
  const t = useT();
  const { outlook, steps, dueDate } = order;
  const rows = steps.map((step): Row => ({ ...step, ...outlook?.operations.find(({ stepId }) => stepId === step.id) }));
  const columns = (outlook ? [...work, ...arithmetic] : work).map((column) =>
    Object.assign({ title: t(`productionOrder.outlook.column.${column.key as ColumnName}`) }, column),
  );
  const marked = (text: string, isTrouble: boolean) => (isTrouble ? <b className="order-trouble">{text}</b> : text);
  return (
    <Panel className="order-outlook">
      {outlook && <Verdict order={order} outlook={outlook} />}
      <DataTable<Row>
        columns={columns}
        rows={rows}
        cells={{
          plans: (step) => <Crew step={step} />,
          unplanned: ({ unplanned }) => (unplanned ? marked(formatNumber(unplanned), true) : none),
          plannedUntil: ({ plannedUntil: until }) =>
            until ? (
              <span title={until}>{marked(shortTime(until), until > `${addDays(dueDate, 1)} 00:00:00`)}</span>
            ) : (
              none
            ),
          pace: ({ pace }) => (pace ? t('productionOrder.outlook.pace', pace) : none),
          expectedOn: ({ left, expectedOn }) => {
            if (left === 0) return t('productionPlan.state.done');
            return expectedOn ? marked(expectedOn, expectedOn > dueDate) : none;
          },
        }}
      />
    </Panel>
  );
}
