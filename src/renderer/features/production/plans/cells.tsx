import { WarningOutlined } from '@ant-design/icons';
import type { OutputReportRow } from '@shared/production/output';
import { planStates, type ProductionPlanRow } from '@shared/production/plans';
import { formatNumber } from '@renderer/kit/format';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { orderPage, productionLinks } from '../links';
import { shortTime } from './wall-time';
import './plans.css';

export const orderCell = ({ orderId, orderCode }: { orderId: number | null; orderCode: string | null }) =>
  orderId ? <PageLink to={orderPage(orderId)}>{orderCode}</PageLink> : <span className="muted">-</span>;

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

const timeCell = (time: string) => <span title={time}>{shortTime(time)}</span>;

export const planCells = {
  orderCode: orderCell,
  state: (plan: ProductionPlanRow) => <PlanState plan={plan} />,
  quantity: ({ good, quantity }: ProductionPlanRow) => `${formatNumber(good)} / ${formatNumber(quantity)}`,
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
    <PageLink to={productionLinks.trace} filters={{ lot: lotCode }}>
      {lotCode}
    </PageLink>
  );
}

const pieces = (count: number, voided: boolean) => (voided ? <s>{formatNumber(count)}</s> : formatNumber(count));

export const reportCells = {
  orderCode: orderCell,
  good: ({ good, voided }: OutputReportRow) => pieces(good, voided),
  scrap: ({ scrap, voided }: OutputReportRow) => pieces(scrap, voided),
  lotCode: (report: OutputReportRow) => <LotCell report={report} />,
};
