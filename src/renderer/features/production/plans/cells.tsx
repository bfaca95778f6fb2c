import { EditOutlined, WarningOutlined } from '@ant-design/icons';
import type { Translate } from '@shared/core/i18n/messages';
import type { OutputReportRow } from '@shared/production/output';
import { planStates, type ProductionPlanRow } from '@shared/production/plans';
import { formatNumber } from '@renderer/kit/format';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { shortTime } from './wall-time';
import './plans.css';

export const orderCell = ({ orderId, orderCode }: { orderId: number | null; orderCode: string | null }) =>
  orderId ? (
    <PageLink to="productionOrder" filters={{ id: orderId }}>
      {orderCode}
    </PageLink>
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

/** How far a plan is, in words. */
export const madeOf = ({ made, quantity, toRemake }: ProductionPlanRow, t: Translate) =>
  [
    t('productionPlan.madeOf', { good: made, quantity }),
    ...(toRemake > 0 ? [t('productionPlan.remake', { pieces: toRemake })] : []),
  ].join(' · ');

const timeCell = (time: string) => <span title={time}>{shortTime(time)}</span>;

export const planCells = {
  orderCode: orderCell,
  state: (plan: ProductionPlanRow) => <PlanState plan={plan} />,
  quantity: ({ made, quantity }: ProductionPlanRow) => `${formatNumber(made)} / ${formatNumber(quantity)}`,
  startAt: ({ startAt }: ProductionPlanRow) => timeCell(startAt),
  endAt: ({ endAt }: ProductionPlanRow) => timeCell(endAt),
};

function LotCell({ report: { voided, voidReason, lotCode } }: { report: OutputReportRow }) {
  const t = useT();
  if (voided)
    return (
      <span title={voidReason}>
        <ColourTag colour="default">{t('output.field.voided')}</ColourTag> {voidReason}
      </span>
    );
  if (!lotCode) return <span className="muted">-</span>;
  return (
    <PageLink to="trace" filters={{ lot: lotCode }}>
      {lotCode}
    </PageLink>
  );
}

const pieces = (count: number, voided: boolean) => (voided ? <s>{formatNumber(count)}</s> : formatNumber(count));

function GoodCell({ report: { good, voided, corrected, correctReason } }: { report: OutputReportRow }) {
  const t = useT();
  const label = t('productionOrder.because', { status: t('output.field.corrected'), reason: correctReason });
  return (
    <>
      {corrected && <EditOutlined className="muted" aria-label={label} title={label} />} {pieces(good, voided)}
    </>
  );
}

export const reportCells = {
  orderCode: orderCell,
  good: (report: OutputReportRow) => <GoodCell report={report} />,
  scrap: ({ scrap, voided }: OutputReportRow) => pieces(scrap, voided),
  lotCode: (report: OutputReportRow) => <LotCell report={report} />,
};
