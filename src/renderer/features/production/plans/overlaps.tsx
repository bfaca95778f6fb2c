import { WarningOutlined } from '@ant-design/icons';
import { App } from 'antd';
import type { ReactNode } from 'react';
import type { Received } from '@shared/core/api/route';
import type { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { useRead } from '@renderer/api/queries';
import { joined, sentenceWith } from '@renderer/kit/phrases';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { orderCell } from './cells';
import { shortSpan } from './wall-time';
import './plans.css';

export const Caution = ({ children }: { children: ReactNode }) => (
  <div className="plan-caution" role="status">
    <WarningOutlined aria-hidden /> {children}
  </div>
);

interface PlannedTime {
  id?: number;
  machineId?: number | null;
  startAt?: string | null;
  endAt?: string | null;
}

/** Says what else the machine has to do at this time. Outside a form, the orders can be `linked`. */
export function Overlaps({ plan: { id, machineId, startAt, endAt }, linked }: { plan: PlannedTime; linked?: boolean }) {
  const t = useT();
  const can = useCan();
  const { data } = useRead(
    productionPlans.list,
    { machineId: machineId ?? 0, busyFrom: startAt ?? '', busyUntil: endAt ?? '', orderByColumn: 'startAt' },
    { enabled: !!machineId && !!startAt && !!endAt && startAt < endAt && can(productionPlans.list), quiet: true },
  );
  const others = data?.rows.filter((other) => other.id !== id) ?? [];
  const named = others.map((other) =>
    joined([linked ? orderCell(other) : other.orderCode, `${other.operation} (${shortSpan(other)})`], ' '),
  );
  return (
    others.length > 0 && (
      <Caution>
        {sentenceWith(joined(named, t('common.separator')), (plans) => t('productionPlan.overlapsWith', { plans }))}
      </Caution>
    )
  );
}

/** After saving. The server also knows of plans that the planner cannot see, or that were made meanwhile. */
export function useOverlapNotice() {
  const t = useT();
  const { notification } = App.useApp();
  return ({ overlaps }: Received<typeof planning.edit>) => {
    if (overlaps.length === 0) return;
    notification.warning({
      title: t('productionPlan.savedOverlapping'),
      description: overlaps.map((other) => (
        <div key={other.planId}>{`${other.machineName} · ${other.orderCode} · ${shortSpan(other)}`}</div>
      )),
    });
  };
}
