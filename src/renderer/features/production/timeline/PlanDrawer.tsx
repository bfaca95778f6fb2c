import { Descriptions, Flex } from 'antd';
import type { ReactNode } from 'react';
import type { Received } from '@shared/core/api/route';
import { productionPlans } from '@shared/production/plans';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { useClose } from '@renderer/kit/page-context';
import { NameIn } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { OrderFiles } from '../part-files/OrderFiles';
import { orderCell, Operator, PlanState } from '../plans/cells';
import { Overlaps } from '../plans/overlaps';
import { usePlanActions } from '../plans/plan-actions';

function Facts({ plan }: { plan: Received<typeof productionPlans.get> }) {
  const t = useT();
  const { partName, operation, startAt, endAt, dueDate } = plan;
  const facts: Record<string, ReactNode> = {
    orderCode: orderCell(plan),
    partName,
    operation,
    state: <PlanState plan={plan} />,
    machineName: <NameIn row={plan} field="machineName" />,
    operatorName: <Operator plan={plan} />,
    startAt,
    endAt,
    dueDate,
    quantity: formatNumber(plan.quantity),
    good: formatNumber(plan.good),
    scrap: formatNumber(plan.scrap),
    ...(plan.toRemake > 0 && { toRemake: formatNumber(plan.toRemake) }),
    ...(plan.elsewhere.length > 0 && {
      elsewhere: plan.elsewhere.map((one) => (
        <div key={one.machineId}>
          <NameIn row={one} field="machineName" /> · {formatNumber(one.good)}
        </div>
      )),
    }),
  };
  const items = Object.entries(facts).map(([key, children]) => ({
    key,
    label: t.field('productionPlan', key),
    children,
  }));
  return <Descriptions bordered size="small" column={1} items={items} />;
}

export function PlanDrawer({ id }: { id: number }) {
  const t = useT();
  const actionsOf = usePlanActions(useClose());
  const query = useRead(productionPlans.get, { id }, { quiet: true });
  return (
    <Drawer title={t('productionPlan.one')} extra={query.data && <ActionButtons actions={actionsOf(query.data)} />}>
      <Loaded query={query}>
        {(plan) => (
          <Flex vertical gap={12}>
            {plan.overlapping && <Overlaps plan={plan} linked />}
            <OrderFiles orderId={plan.orderId} stepId={plan.stepId} />
            <Facts plan={plan} />
          </Flex>
        )}
      </Loaded>
    </Drawer>
  );
}
