import { Alert, Descriptions, Flex } from 'antd';
import type { ReactNode } from 'react';
import { timeBases } from '@shared/production/schedule';
import { timeline, type PlanFacts } from '@shared/production/timeline';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { useClose } from '@renderer/kit/page-context';
import { NameIn } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { OrderFiles } from '../part-files/OrderFiles';
import { orderCell, Operator, PlanState } from '../plans/cells';
import { Overlaps } from '../plans/overlaps';
import { usePlanActions } from '../plans/plan-actions';
import { shortTime } from '../plans/wall-time';
import { editable, useEditActions } from './edits';

const toMinute = (time: string) => time.slice(0, 16);

function Facts({ plan }: { plan: PlanFacts }) {
  const t = useT();
  const { partName, operation, startAt, endAt, expectedStart, expectedEnd, finishAt, daysLate, dueDate } = plan;
  const facts: Record<string, ReactNode> = {
    orderCode: orderCell(plan),
    partName,
    operation,
    state: <PlanState plan={plan} />,
    machineName: <NameIn row={plan} field="machineName" />,
    operatorName: <Operator plan={plan} />,
    startAt: toMinute(startAt),
    endAt: toMinute(endAt),
    ...(expectedStart && expectedStart !== startAt && { expectedStart: toMinute(expectedStart) }),
    ...(expectedEnd && { expectedEnd: toMinute(expectedEnd) }),
    basis: <StatusTag choices={timeBases} value={plan.basis} />,
    dueDate,
    ...(finishAt && {
      finishAt: (
        <>
          {toMinute(finishAt)}{' '}
          {daysLate > 0 && <ColourTag colour="red">{t('timeline.daysLate', { count: daysLate })}</ColourTag>}
        </>
      ),
    }),
    ...(plan.outsourced.length > 0 && {
      outsourced: plan.outsourced.map(({ isOut, backAt, supplierName, operation: name }) => {
        const text = t(isOut ? 'timeline.atSupplier' : 'timeline.toSupplier', {
          operation: name,
          supplier: supplierName,
          time: backAt ? shortTime(backAt) : '-',
        });
        return <div key={text}>{text}</div>;
      }),
    }),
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
  return <Descriptions bordered size="small" column={1} items={items} styles={{ label: { width: 170 } }} />;
}

export function PlanDrawer({ id }: { id: number }) {
  const t = useT();
  const actionsOf = usePlanActions(useClose());
  const editsOf = useEditActions();
  const query = useRead(timeline.plan, { id }, { quiet: true });
  return (
    <Drawer title={t('productionPlan.one')} extra={query.data && <ActionButtons actions={actionsOf(query.data)} />}>
      <Loaded query={query}>
        {(plan) => (
          <Flex vertical gap={12}>
            <ActionButtons actions={editsOf(editable(plan))} />
            {plan.waitsFor && <Alert type={plan.missingTools ? 'warning' : 'info'} showIcon title={plan.waitsFor} />}
            {plan.overlapping && <Overlaps plan={plan} linked />}
            <Facts plan={plan} />
            <OrderFiles orderId={plan.orderId} stepId={plan.stepId} />
          </Flex>
        )}
      </Loaded>
    </Drawer>
  );
}
