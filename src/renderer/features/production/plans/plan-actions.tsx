import { productionOrderFlow } from '@shared/production/flow';
import { planning } from '@shared/production/planning';
import type { ProductionPlanRow } from '@shared/production/plans';
import { reporting } from '@shared/production/reporting';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { EditPlanDialog } from './EditPlanDialog';
import { ReportDialog } from './ReportDialog';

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
