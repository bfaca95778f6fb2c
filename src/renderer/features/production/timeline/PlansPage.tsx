import { PlusOutlined } from '@ant-design/icons';
import { productionLookups } from '@shared/production/lookups';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { Picker } from '@renderer/kit/inputs/Picker';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { planCells } from '../plans/cells';
import { usePlanActions } from '../plans/plan-actions';
import { PlanDialog } from '../plans/PlanDialog';
import { Timeline } from './Timeline';

export default function PlansPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const actionsOf = usePlanActions();
  const list = (
    <ListPage
      source={productionPlans.list}
      exportRoute={productionPlans.export}
      cells={planCells}
      rowActions={actionsOf}
      emptyHint={t('productionPlan.empty')}
    />
  );
  return (
    <Views
      views={[
        { name: 'timeline', label: t('productionPlan.timeline'), content: <Timeline /> },
        { name: 'list', label: t('productionPlan.list'), content: list },
      ]}
      filtered="list"
      extra={
        can(planning.add) && (
          <Picker
            from={productionLookups.ordersToPlan}
            aria-label={t('productionPlan.planOrder')}
            placeholder={t('productionPlan.chooseOrder')}
            prefix={<PlusOutlined aria-hidden />}
            style={{ width: 280 }}
            onChange={(id) => id && show(<PlanDialog orderId={Number(id)} />)}
          />
        )
      }
    />
  );
}
