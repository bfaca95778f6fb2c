import { PushpinFilled, WarningOutlined } from '@ant-design/icons';
import type { ReceivedRow } from '@shared/core/api/list';
import type { Translate } from '@shared/core/i18n/messages';
import { planStates, type ProductionPlanRow, type productionPlans } from '@shared/production/plans';
import { formatNumber } from '@renderer/kit/format';
import { NameIn, RecordLink } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { toolSign } from './MissingTools';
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

export function PlanState({ plan: { state, overlapping, pinned } }: { plan: ProductionPlanRow }) {
  const t = useT();
  const [label, pinLabel] = [t('productionPlan.field.overlapping'), t('productionPlan.field.pinned')];
  return (
    <>
      <StatusTag choices={planStates} value={state} />{' '}
      {pinned && <PushpinFilled aria-label={pinLabel} title={pinLabel} />}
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

type Expected = ReceivedRow<typeof productionPlans.list>;

/** The expected end stands under the planned one, where they differ. */
function End({ plan: { endAt, expectedEnd } }: { plan: Expected }) {
  const t = useT();
  const expected = shortTime(expectedEnd ?? endAt);
  return (
    <>
      {timeCell(endAt)}
      {expected !== shortTime(endAt) && (
        <small className="cell-below muted" title={t('timeline.expectedUntil', { time: expected })}>
          {`→ ${expected}`}
        </small>
      )}
    </>
  );
}

export const planCells = {
  operatorName: (plan: ProductionPlanRow) => <Operator plan={plan} />,
  state: (plan: Expected) => (
    <>
      <PlanState plan={plan} /> {plan.missingTools && toolSign}
    </>
  ),
  quantity: ({ made, quantity }: ProductionPlanRow) => `${formatNumber(made)} / ${formatNumber(quantity)}`,
  startAt: ({ startAt }: ProductionPlanRow) => timeCell(startAt),
  endAt: (plan: Expected) => <End plan={plan} />,
  expectedEnd: ({ expectedEnd }: Expected) => expectedEnd && timeCell(expectedEnd),
};
