// Moving, splitting and pinning a plan: by a drop, or from a button.
import { PushpinOutlined, ScissorOutlined, SwapOutlined } from '@ant-design/icons';
import { Select } from 'antd';
import type { ReactNode } from 'react';
import type { Received, Sent } from '@shared/core/api/route';
import { machineOptions } from '@shared/plant/machines';
import type { ProductionPlanRow } from '@shared/production/plans';
import { schedule } from '@shared/production/schedule';
import { timeline, type PlanFacts } from '@shared/production/timeline';
import { submit, useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { byWords } from '@renderer/kit/inputs/ChoiceSelect';
import { Failure } from '@renderer/kit/Loaded';
import { useClose, usePage } from '@renderer/kit/page-context';
import { feedback } from '@renderer/state/feedback';
import { translate, useT } from '@renderer/state/i18n';
import { madeOf } from '../plans/cells';
import { rememberUndo } from '../plans/undo-steps';
import { shortSpan } from '../plans/wall-time';
import { drawResult } from './edit-results';
import { isFinished } from './spans';

type Plan = Pick<ProductionPlanRow, 'id' | 'version' | 'orderCode' | 'operation' | 'state' | 'pinned'> & {
  hasOutput: boolean;
};
type Placed = Received<typeof schedule.move>;

/** Its plan has met its quantity, so the schedule no longer knows it. */
export const isSettled = (plan: Pick<Plan, 'state'>) => isFinished(plan) || plan.state === 'reopened';

/** Each edit's message takes the place of the one before. */
export const tell = (content: string) => void feedback().message.success({ key: 'timeline', content, duration: 4 });

function keep(kind: 'move' | 'split' | 'pin' | 'unpin', plan: Plan, result: Received<typeof schedule.pin>) {
  drawResult(result, kind === 'split' ? plan.id : undefined);
  rememberUndo(result.undoId, translate(`timeline.step.${kind}`, { order: plan.orderCode, operation: plan.operation }));
}

const outcome = (kind: 'moved' | 'splitOff', result: Placed) =>
  translate(`timeline.${kind}`, {
    machine: result.machineName,
    time: shortSpan(result),
    pushed: result.moved > 0 ? translate('timeline.pushed', { count: result.moved }) : translate('timeline.nonePushed'),
  });

/** Draws the result, and gives the words for it. */
export async function move(plan: Plan, to: Pick<Sent<typeof schedule.move>, 'machineId' | 'startAt'>) {
  const result = await submit(schedule.move, { id: plan.id, version: plan.version, ...to });
  keep('move', plan, result);
  return outcome('moved', result);
}

async function pin(plan: Plan) {
  const { id, version, pinned } = plan;
  keep(pinned ? 'unpin' : 'pin', plan, await submit(schedule.pin, { id, version, pinned: !pinned }));
  tell(translate(pinned ? 'timeline.unpinned' : 'timeline.pinnedNow'));
}

/** A form starts from the plan as it is now, so it waits for an answer that is no older than the caller's. */
function WithFacts({ plan, children }: { plan: Plan; children: (facts: PlanFacts) => ReactNode }) {
  const t = useT();
  const close = useClose();
  const { data, error, refetch } = useRead(timeline.plan, { id: plan.id }, { quiet: true });
  if (data && data.version >= plan.version) return children(data);
  return (
    error && (
      <Dialog title={t('productionPlan.one')} footer={null} onCancel={close}>
        <Failure message={error.message} onRetry={() => refetch()} />
      </Dialog>
    )
  );
}

function Lead({ facts }: { facts: PlanFacts }) {
  const t = useT();
  return (
    <>
      <strong>{`${facts.orderCode} · ${facts.partName} · ${facts.operation}`}</strong>
      <div className="muted">{`${facts.machineName} · ${shortSpan(facts)} · ${madeOf(facts, t)}`}</div>
    </>
  );
}

/** Offers only the machines that can do the operation, and the one that has it. */
function machineField(field: FieldBuilder<'machineId'>, facts: PlanFacts, placeholder?: string) {
  if (!facts.able) return field.picker('machineId', machineOptions, { placeholder });
  const names = new Map([
    [facts.machineId, facts.machineName],
    ...facts.able.map(({ id, name }) => [id, name] as const),
  ]);
  const options = [...names].map(([value, label]) => ({ value, label }));
  return field.custom(
    'machineId',
    <Select allowClear showSearch={byWords} options={options} placeholder={placeholder} />,
  );
}

function MoveDialog({ plan, facts }: { plan: Plan; facts: PlanFacts }) {
  const t = useT();
  const { id, version, machineId, startAt } = facts;
  return (
    <DialogForm
      compact
      route={schedule.move}
      title={t('timeline.moveTitle')}
      lead={<Lead facts={facts} />}
      initial={{ id, version, machineId, startAt }}
      fields={(field) => [machineField(field, facts), field.dateTime('startAt', { hint: t('timeline.moveHint') })]}
      success={(result) => outcome('moved', result)}
      onDone={(result) => keep('move', plan, result)}
    />
  );
}

function SplitDialog({ plan, facts }: { plan: Plan; facts: PlanFacts }) {
  const t = useT();
  const { id, version, quantity, good } = facts;
  const most = quantity - Math.max(good, 1);
  return (
    <DialogForm
      compact
      route={schedule.split}
      title={t('timeline.splitTitle')}
      lead={<Lead facts={facts} />}
      initial={{ id, version, quantity: Math.max(Math.floor((quantity - good) / 2), 1) }}
      fields={(field) => [
        field.number('quantity', { min: 1, label: t('timeline.toSplit'), hint: t('timeline.splitHint', { most }) }),
        machineField(field, facts, t('timeline.firstToFinish')),
      ]}
      success={(result) => outcome('splitOff', result)}
      onDone={(result) => keep('split', plan, result)}
    />
  );
}

export function useEditActions() {
  const t = useT();
  const { show } = usePage();
  const { permission } = schedule.move;
  const open = (Form: typeof MoveDialog, plan: Plan) => () =>
    show(<WithFacts plan={plan}>{(facts) => <Form plan={plan} facts={facts} />}</WithFacts>);
  return (plan: Plan & { quantity: number }): MaybeAction[] =>
    isSettled(plan)
      ? []
      : [
          !plan.hasOutput && {
            label: t('timeline.move'),
            icon: <SwapOutlined />,
            permission,
            run: open(MoveDialog, plan),
          },
          plan.quantity > 1 && {
            label: t('timeline.split'),
            icon: <ScissorOutlined />,
            permission,
            run: open(SplitDialog, plan),
          },
          // Work with output stays where it is anyway.
          (plan.pinned || !plan.hasOutput) && {
            label: t(plan.pinned ? 'timeline.unpin' : 'timeline.pin'),
            icon: <PushpinOutlined />,
            permission,
            run: () => pin(plan),
          },
        ];
}

export const editable = (plan: ProductionPlanRow) => ({ ...plan, hasOutput: plan.good + plan.scrap > 0 });
