import { Empty, Form, Select, type SelectProps } from 'antd';
import { useState } from 'react';
import { machineOptions } from '@shared/plant/machines';
import { middleOf, placeAt } from '@shared/production/planning';
import type { OrderSheet } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { lookups } from '@shared/system/lookups';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { FirstPieceState } from '../checks/FirstPieceState';
import { OrderFiles } from '../part-files/OrderFiles';
import { madeOf } from './cells';
import { useScrapReasonField } from './scrap-reason';
import { wallMs } from './wall-time';
import { WithSheet } from './WithSheet';

type Plan = OrderSheet['plans'][number];

const stepOf = ({ steps }: OrderSheet, plan: Plan) => steps.find(({ id }) => id === plan.stepId);

/** Prefers a plan that has pieces to work on, and among those the user's own. */
function defaultPlan(sheet: OrderSheet, userId: number) {
  const unfinished = sheet.plans.filter(({ state }) => state !== 'done');
  const ready = unfinished.filter((plan) => stepOf(sheet, plan)?.waiting !== 0);
  return ready.find(({ operatorId }) => operatorId === userId) ?? ready[0] ?? unfinished[0] ?? sheet.plans.at(-1);
}

/** The machine that a report with these times gets unless it names one. */
function plannedMachine(plan: Plan, { startAt, endAt }: { startAt?: string; endAt?: string }) {
  const moves = plan.moves.map((move) => ({ ...move, until: wallMs(move.until) }));
  return placeAt(plan, moves, middleOf({ startAt: wallMs(startAt), endAt: wallMs(endAt) }));
}

interface PlanSelectProps extends Pick<SelectProps<number>, 'id' | 'value' | 'onChange'> {
  plans: Plan[];
  /** Gives the other fields that follow from the plan. */
  onPlan: (plan: Plan) => object;
}

function PlanSelect({ plans, onPlan, onChange, ...control }: PlanSelectProps) {
  const form = Form.useFormInstance<object>();
  const options = plans.map(({ id, operation, machineName, operatorName }) => ({
    value: id,
    label: [operation, machineName, operatorName].filter(Boolean).join(' · '),
  }));
  function choose(id: number) {
    const plan = plans.find((one) => one.id === id);
    if (plan) form.setFieldsValue(onPlan(plan));
    onChange?.(id);
  }
  return <Select {...control} options={options} onChange={choose} />;
}

function PlanLead({ sheet, plan }: { sheet: OrderSheet; plan: Plan }) {
  const t = useT();
  const { steps } = sheet;
  const index = steps.findIndex(({ id }) => id === plan.stepId);
  const [before, { waiting = null, room = 0, held = 0 } = {}] = [steps[index - 1], steps[index]];
  return (
    <>
      <strong>{`${sheet.code} · ${sheet.partName} · ${plan.operation}`}</strong>
      <div className="muted">{`${plan.machineName} · ${madeOf(plan, t)}`}</div>
      <div>
        {before && waiting !== null
          ? t('output.waiting', { waiting, before: before.name })
          : t('output.room', { room })}
      </div>
      {held > 0 && <div>{t('check.held', { held })}</div>}
      <OrderFiles orderId={plan.orderId} stepId={plan.stepId} />
    </>
  );
}

function ReportForm({ sheet, first, fixed }: { sheet: OrderSheet; first: Plan; fixed: boolean }) {
  const t = useT();
  const forOthers = useCan()('production:output:onBehalf');
  const { user } = useAccount();
  const [plan, setPlan] = useState(first);
  const scrapReason = useScrapReasonField();
  const defaultsOf = (one: Plan) => ({
    startAt: one.unreportedFrom,
    endAt: one.unreportedUntil,
    machineId: null,
    materialBatch: stepOf(sheet, one)?.materialBatch,
    operatorId: forOthers ? one.operatorId : null,
  });
  function choose(next: Plan) {
    setPlan(next);
    return defaultsOf(next);
  }
  return (
    <DialogForm
      compact={!forOthers}
      route={reporting.report}
      title={t('action.report')}
      okText={t('action.report')}
      lead={<PlanLead sheet={sheet} plan={plan} />}
      initial={{ planId: first.id, ...defaultsOf(first) }}
      // Scrap alone is a report too.
      toInput={(values) => ({ ...values, good: values.good ?? 0 })}
      fields={(field, values) => [
        !fixed && sheet.plans.length > 1 && field.custom('planId', <PlanSelect plans={sheet.plans} onPlan={choose} />),
        field.number('good', {
          wide: plan.firstPiece,
          hint: plan.firstPiece && (
            <FirstPieceState plan={plan} machineId={values.machineId ?? plannedMachine(plan, values).machineId} />
          ),
        }),
        field.number('scrap', { placeholder: '0' }),
        scrapReason(field, values.scrap),
        forOthers && field.picker('operatorId', lookups.users, { placeholder: user.nickName }),
        field.dateTime('startAt'),
        field.dateTime('endAt'),
        field.picker('machineId', machineOptions, {
          placeholder: t('output.asPlanned', { machine: plannedMachine(plan, values).machineName }),
        }),
        field.text('materialBatch'),
        field.text('note'),
      ]}
      success={({ lotCode }) => (lotCode ? t('output.reportedLot', { lot: lotCode }) : t('output.reported'))}
    />
  );
}

/** Good and scrapped pieces of one plan. Without `planId` it offers all of the order's. */
export function ReportDialog({ orderId, planId }: { orderId: number; planId?: number }) {
  const t = useT();
  const { user } = useAccount();
  return (
    <WithSheet orderId={orderId} title={t('action.report')}>
      {(sheet) => {
        const given = sheet.plans.find(({ id }) => id === planId);
        const first = planId === undefined ? defaultPlan(sheet, user.userId) : given;
        return first ? (
          <ReportForm sheet={sheet} first={first} fixed={!!given} />
        ) : (
          <Dialog title={t('action.report')} footer={null}>
            <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('output.noPlan', { code: sheet.code })} />
          </Dialog>
        );
      }}
    </WithSheet>
  );
}
