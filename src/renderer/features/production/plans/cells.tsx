import { WarningOutlined } from '@ant-design/icons';
import type { Translate } from '@shared/core/i18n/messages';
import { planStates, type ProductionPlanRow } from '@shared/production/plans';
import { formatNumber } from '@renderer/kit/format';
import { NameIn, RecordLink } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { shortTime } from './wall-time';
import './plans.css';

export const orderCell = ({ orderId, orderCode }: { orderId: number | null; orderCode: string | null }) =>
  orderId ? (
    <RecordLink kind="order" id={orderId}>
      {orderCode}
    </RecordLink>
  ) : (
    <span className="muted">-</span>
  );

export function PlanState({ plan: { state, overlapping } }: { plan: ProductionPlanRow }) {
  const t = useT();
  const label = t('productionPlan.field.overlapping');
  return (
    <>
      <StatusTag choices={planStates} value={state} />{' '}
      {overlapping && <WarningOutlined className="plan-caution" aria-label={label} title={label} />}
    </>
  );
}

export function Operator({ plan }: { plan: ProductionPlanRow }) {
  const t = useT();
  if (plan.operatorId !== null) return <NameIn row={plan} field="operatorName" />;
  return (
    <span className="muted" title={t('productionPlan.anyoneHint')}>
      {t('productionPlan.anyone')}
    </span>
  );
}

/** How far a plan is, in words. */
export const madeOf = ({ made, quantity, toRemake }: ProductionPlanRow, t: Translate) =>
  [
    t('productionPlan.madeOf', { good: made, quantity }),
    ...(toRemake > 0 ? [t('productionPlan.remake', { pieces: toRemake })] : []),
  ].join(' · ');

const timeCell = (time: string) => <span title={time}>{shortTime(time)}</span>;

export const planCells = {
  operatorName: (plan: ProductionPlanRow) => <Operator plan={plan} />,
  state: (plan: ProductionPlanRow) => <PlanState plan={plan} />,
  quantity: ({ made, quantity }: ProductionPlanRow) => `${formatNumber(made)} / ${formatNumber(quantity)}`,
  startAt: ({ startAt }: ProductionPlanRow) => timeCell(startAt),
  endAt: ({ endAt }: ProductionPlanRow) => timeCell(endAt),
};
