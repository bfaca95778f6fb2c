import { planning } from '@shared/production/planning';
import type { ProductionPlanRow } from '@shared/production/plans';
import { lookups } from '@shared/system/lookups';
import { machineOptions } from '@shared/plant/machines';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { madeOf } from './cells';
import { Overlaps, useOverlapNotice } from './overlaps';

export function EditPlanDialog({ plan }: { plan: ProductionPlanRow }) {
  const t = useT();
  const warn = useOverlapNotice();
  const { id, version, machineId, operatorId, quantity, startAt, endAt, good } = plan;
  return (
    <DialogForm
      compact
      route={planning.edit}
      title={t('productionPlan.edit')}
      lead={
        <>
          <strong>{`${plan.orderCode} · ${plan.partName} · ${plan.operation}`}</strong>
          <div className="muted">{`${madeOf(plan, t)} · ${t('productionPlan.due', { date: plan.dueDate })}`}</div>
        </>
      }
      initial={{ id, version, machineId, operatorId, quantity, startAt, endAt }}
      fields={(field, values) => [
        field.picker('machineId', machineOptions, {
          hint:
            good > 0 && values.machineId !== machineId && t('productionPlan.moveHint', { machine: plan.machineName }),
        }),
        field.picker('operatorId', lookups.users),
        field.number('quantity', { min: 1 }),
        field.dateTime('startAt'),
        field.dateTime('endAt', { hint: <Overlaps plan={values} /> }),
      ]}
      onDone={warn}
    />
  );
}
