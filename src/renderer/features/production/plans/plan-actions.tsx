import { machineOptions } from '@shared/plant/machines';
import { productionOrderFlow } from '@shared/production/flow';
import { planning } from '@shared/production/planning';
import type { ProductionPlanRow } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { lookups } from '@shared/system/lookups';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { madeOf } from './cells';
import { Overlaps, useOverlapNotice } from './overlaps';
import { ReportDialog } from './ReportDialog';

function EditPlanDialog({ plan }: { plan: ProductionPlanRow }) {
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
        field.picker('operatorId', lookups.users, { placeholder: t('productionPlan.anyoneHint') }),
        field.number('quantity', { min: 1 }),
        field.dateTime('startAt'),
        field.dateTime('endAt', { hint: <Overlaps plan={values} /> }),
      ]}
      onDone={warn}
    />
  );
}

export function usePlanActions(onRemoved?: () => void) {
  const t = useT();
  const { show } = usePage();
  return (plan: ProductionPlanRow): [report: MaybeAction, edit: MaybeAction, remove: MaybeAction] => {
    const { id, orderId, orderCode, operation, orderStatus, good, scrap } = plan;
    const allowed = productionOrderFlow[orderStatus];
    const removing = command(t('action.remove'), planning.remove, { id });
    return [
      allowed.includes('report') && {
        label: t('output.report'),
        permission: reporting.report.permission,
        primary: true,
        run: () => show(<ReportDialog orderId={orderId} planId={id} />),
      },
      allowed.includes('plan') && {
        label: t('action.edit'),
        permission: planning.edit.permission,
        run: () => show(<EditPlanDialog plan={plan} />),
      },
      allowed.includes('plan') &&
        good + scrap === 0 && {
          ...removing,
          danger: true,
          confirm: t('productionPlan.sureToRemove', { code: orderCode, operation }),
          run: () => Promise.resolve(removing.run()).then(onRemoved),
        },
    ];
  };
}
