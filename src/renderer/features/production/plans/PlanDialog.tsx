import type { Sent } from '@shared/core/api/route';
import { planning } from '@shared/production/planning';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { useOverlapNotice } from './overlaps';
import { firstDrafts } from './plan-drafts';
import { PlanLines } from './PlanLines';
import { WithSheet } from './WithSheet';

/** Plans all that is left of an order at once. */
export function PlanDialog({ orderId }: { orderId: number }) {
  const t = useT();
  const warn = useOverlapNotice();
  const title = t('productionPlan.planOrder');
  return (
    <WithSheet orderId={orderId} title={title}>
      {(sheet) => (
        <DialogForm
          route={planning.add}
          title={title}
          width={1000}
          okText={t('production.verb.plan')}
          lead={
            <>
              <strong>{`${sheet.code} · ${sheet.partName} × ${sheet.quantity}`}</strong>
              <span className="muted">{` · ${t('productionPlan.due', { date: sheet.dueDate })}`}</span>
            </>
          }
          initial={{ orderId, plans: firstDrafts(sheet) as unknown as Sent<typeof planning.add>['plans'] }}
          fields={(field) => [field.custom('plans', <PlanLines sheet={sheet} />, { wide: true })]}
          success={() => t('productionPlan.planned', { code: sheet.code })}
          onDone={warn}
        />
      )}
    </WithSheet>
  );
}
