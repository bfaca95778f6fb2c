import { columnBuilder } from '@shared/core/api/columns';
import type { KeysUnder, Translate } from '@shared/core/i18n/messages';
import { productionOrderStatus } from '@shared/production/flow';
import type { ProductionOrderDetails } from '@shared/production/orders';
import { verdicts, type Outlook as Answer } from '@shared/production/outlook';
import { formatNumber } from '@renderer/kit/format';
import { Below } from '@renderer/kit/list/Cell';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Panel } from '@renderer/kit/Panel';
import { NameIn, RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { shortTime } from '../plans/wall-time';
import { dayOfFinish, finishPhrase } from '../schedule/answer';

type Order = ProductionOrderDetails;
type Step = Order['steps'][number];
type Row = Step & Partial<Answer['operations'][number]>;

function sentencesOf(order: Order, { verdict, finishAt, caveats }: Answer, t: Translate) {
  if (verdict === 'made') return [t('productionOrder.outlook.says.allMade')];
  const isLate = verdict === 'late';
  const past = isLate ? [t('productionOrder.outlook.says.pastDue', { days: order.daysLate })] : [];
  if (finishAt) {
    const how = caveats.some(({ kind }) => kind === 'unplanned') ? 'ifScheduled' : 'done';
    const finish = finishPhrase(finishAt, isLate ? null : order.dueDate, t);
    return [...past, t(`productionOrder.outlook.says.${how}`, { finish })];
  }
  if (order.goodParts >= order.quantity) return past;
  const why = order.status === productionOrderStatus.paused ? 'paused' : 'noTime';
  return [...past, t(`productionOrder.outlook.says.${why}`)];
}

function Verdict({ order, outlook }: { order: Order; outlook: Answer }) {
  const t = useT();
  const { verdict, daysToDue, caveats, operations } = outlook;
  const { dueDate, goodParts, quantity } = order;
  const due = daysToDue > 0 ? 'ahead' : daysToDue === 0 ? 'today' : 'past';
  return (
    <div className="order-verdict">
      <p>
        <span className="muted">{t('productionOrder.outlook.question')}</span>
        <ColourTag colour={verdicts.colour(verdict)}>{t(verdicts.label(verdict))}</ColourTag>
        <strong>{sentencesOf(order, outlook, t).join(' ')}</strong>
      </p>
      <span className="muted">
        {t(`productionOrder.outlook.due.${due}`, { date: dueDate, days: daysToDue })}
        {' · '}
        {t('productionOrder.outlook.good', { good: formatNumber(goodParts), quantity: formatNumber(quantity) })}
      </span>
      {caveats.length > 0 && (
        <ul className="order-trouble">
          {caveats.map(({ kind, stepId }) => (
            <li key={kind}>
              {t(`productionOrder.outlook.caveat.${kind}`, {
                operation: order.steps.find(({ id }) => id === stepId)?.name ?? '',
                pieces: formatNumber(operations.find((one) => one.stepId === stepId)?.unplanned ?? 0),
              })}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** A line for each machine, with those who are planned on it and those who have reported on it. */
function Crew({ step: { plans, reporters, supplierId, supplierName } }: { step: Step }) {
  const t = useT();
  const all = [...plans, ...reporters];
  const distinct = (workers: typeof all, by: 'machineId' | 'operatorId') =>
    workers.filter((worker) => workers.find((first) => first[by] === worker[by]) === worker);
  if (supplierName)
    return (
      <RecordLink kind="supplier" id={supplierId}>
        {supplierName}
      </RecordLink>
    );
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
const work = [col.text('name', { width: 100 }), col.text('plans', { width: 190 }), col.number('good', { width: 64 })];
const predicted = [
  col.number('left', { width: 76 }),
  col.number('unplanned', { width: 90, sparse: true }),
  col.time('plannedUntil', { width: 106, sparse: true }),
  col.time('startAt', { width: 112 }),
  col.time('endAt', { width: 112 }),
  col.text('pace', { width: 120, sparse: true }),
  col.text('waitsFor', { width: 230 }),
];

const none = <span className="muted">-</span>;

/** Whether an open order will be late, with what is expected of each operation. Of a closed one, only who worked on it. */
export function Outlook({ order }: { order: Order }) {
  const t = useT();
  const { outlook, steps, dueDate } = order;
  const rows = steps.map((step): Row => ({ ...step, ...outlook?.operations.find(({ stepId }) => stepId === step.id) }));
  const columns = (outlook ? [...work, ...predicted] : work).map((column) =>
    Object.assign({ title: t(`productionOrder.outlook.column.${column.key as ColumnName}`) }, column),
  );
  const marked = (text: string, isTrouble: boolean) => (isTrouble ? <b className="order-trouble">{text}</b> : text);
  const timeCell = (time: string | null | undefined) =>
    time ? <span title={time}>{marked(shortTime(time), dayOfFinish(time) > dueDate)}</span> : none;
  return (
    <Panel className="order-outlook">
      {outlook && <Verdict order={order} outlook={outlook} />}
      <DataTable<Row>
        columns={columns}
        rows={rows}
        cells={{
          plans: (step) => <Crew step={step} />,
          unplanned: ({ unplanned }) => (unplanned ? marked(formatNumber(unplanned), true) : none),
          plannedUntil: ({ plannedUntil }) => timeCell(plannedUntil),
          startAt: ({ startAt, endAt }) => (endAt && !startAt ? t('productionOrder.outlook.begun') : timeCell(startAt)),
          endAt: ({ left, endAt }) => (left === 0 ? t('productionPlan.state.done') : timeCell(endAt)),
          pace: ({ pace, seconds }) =>
            pace ? (
              <>
                {t('productionOrder.outlook.pace', { seconds: formatNumber(pace) })}
                <Below
                  value={seconds > 0 && t('productionOrder.outlook.standard', { seconds: formatNumber(seconds) })}
                />
              </>
            ) : (
              none
            ),
          waitsFor: ({ waitsFor = [] }) =>
            waitsFor.length === 0
              ? none
              : waitsFor.map((text) => (
                  <div key={text} className="order-waits">
                    {text}
                  </div>
                )),
        }}
      />
    </Panel>
  );
}
