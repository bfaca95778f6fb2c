import { PlusOutlined } from '@ant-design/icons';
import { Flex } from 'antd';
import { productionLookups } from '@shared/production/lookups';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { schedule } from '@shared/production/schedule';
import { Picker } from '@renderer/kit/inputs/Picker';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { FaultOffers } from '@renderer/features/plant/states/FaultOffers';
import { ScheduleButtons } from '../orders/ScheduleButtons';
import { planCells } from '../plans/cells';
import { usePlanActions } from '../plans/plan-actions';
import { PlanDialog } from '../plans/PlanDialog';
import { editable, useEditActions } from './edits';
import { PlanDrawer } from './PlanDrawer';
import { Timeline } from './Timeline';
import { UndoButton } from './UndoButton';

export default function PlansPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const actionsOf = usePlanActions();
  const editsOf = useEditActions();
  const list = (
    <ListPage
      source={productionPlans.list}
      exportRoute={productionPlans.export}
      cells={planCells}
      rowActions={(plan) => {
        const [report, edit, remove] = actionsOf(plan);
        const details = { label: t('timeline.details'), run: () => show(<PlanDrawer id={plan.id} />) };
        return [report, edit, details, ...editsOf(editable(plan)), remove];
      }}
      emptyHint={t('productionPlan.empty')}
    />
  );
  return (
    <div className="plans-views">
      <FaultOffers />
      <Views
        views={[
          { name: 'timeline', label: t('productionPlan.timeline'), content: <Timeline /> },
          { name: 'list', label: t('productionPlan.list'), content: list },
        ]}
        filtered="list"
        extra={
          <Flex className="plans-tools" gap={8} wrap>
            {can(schedule.undo) && <UndoButton />}
            <ScheduleButtons />
            {can(planning.add) && (
              <Picker
                from={productionLookups.ordersToPlan}
                aria-label={t('productionPlan.planOrder')}
                placeholder={t('productionPlan.chooseOrder')}
                prefix={<PlusOutlined aria-hidden />}
                style={{ width: 230 }}
                onChange={(id) => id && show(<PlanDialog orderId={Number(id)} />)}
              />
            )}
          </Flex>
        }
      />
    </div>
  );
}
