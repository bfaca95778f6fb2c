// How a part request and its order show what was asked for.
import { Space } from 'antd';
import type { CSSProperties, ReactNode } from 'react';
import type { Translate } from '@shared/core/i18n/messages';
import type { Demand } from '@shared/production/demand';
import { daysUntil } from '@shared/production/figures';
import { priorities } from '@shared/production/flow';
import type { ProductionOrderRow } from '@shared/production/orders';
import { verdicts } from '@shared/production/outlook';
import { formatNumber } from '@renderer/kit/format';
import type { Fact } from '@renderer/kit/record/Facts';
import { NameIn } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import './orders.css';

const drawingOf = ({ drawingNumber, revision }: Demand) => `${drawingNumber} ${revision}`.trim();

/** The name has a line to itself. Only a raised priority is worth a tag. */
export const PartCell = ({ demand }: { demand: Demand }) => (
  <>
    <span title={demand.partName}>{demand.partName}</span>{' '}
    <small className="cell-below part-below muted" title={drawingOf(demand)}>
      {demand.priority !== 'normal' && <StatusTag choices={priorities} value={demand.priority} />} {drawingOf(demand)}
    </small>
  </>
);

export function ShortTag({ order: { shortBy: pieces } }: { order: { shortBy: number } }) {
  const t = useT();
  return pieces > 0 && <ColourTag colour="purple">{t('productionOrder.shortBy', { pieces })}</ColourTag>;
}

export function UnplannedTag({ order: { unplanned: pieces } }: { order: { unplanned: number } }) {
  const t = useT();
  return pieces > 0 && <ColourTag colour="gold">{t('orderChange.unplanned', { pieces })}</ColourTag>;
}

/** A closed order's lateness shows in grey, since nothing can be done about it. */
export function DueDate({ demand: { dueDate, daysLate }, closed }: { demand: Demand; closed?: boolean }) {
  const t = useT();
  return (
    <Space size={6}>
      {dueDate}
      {daysLate > 0 && (
        <ColourTag colour={closed ? 'default' : 'red'}>{t('productionOrder.daysLate', { days: daysLate })}</ColourTag>
      )}
    </Space>
  );
}

/** For a list that has the prediction beside it, and so no room for a tag. */
export function DueCell({ order: { dueDate, daysLate: days, open } }: { order: ProductionOrderRow }) {
  const t = useT();
  return (
    <>
      {dueDate}
      {days > 0 && (
        <small className={`cell-below ${open ? 'order-late' : 'muted'}`}>
          {t('productionOrder.daysLate', { days })}
        </small>
      )}
    </>
  );
}

/** A predicted day, marked as one. Within a few months of the due date it needs no year. */
export const predictedDay = (day: string, dueDate: string) =>
  `≈ ${Math.abs(daysUntil(dueDate, day)) < 120 ? day.slice(5) : day}`;

export function Predicted({ order: { predictedFinish: day, dueDate, verdict } }: { order: ProductionOrderRow }) {
  if (!verdict) return <span className="muted">-</span>;
  return (
    <>
      <StatusTag choices={verdicts} value={verdict} /> {day && predictedDay(day, dueDate)}
    </>
  );
}

/** Always beside its number, so a screen reader skips it. */
export const Bar = ({ percent }: { percent: number }) => (
  <span className="order-bar" aria-hidden style={{ '--share': `${Math.min(percent, 100)}%` } as CSSProperties} />
);

export const demandFacts = (demand: Demand, t: Translate, dueDate: ReactNode = demand.dueDate): Fact[] => [
  [t('productionOrder.field.partName'), demand.partName],
  [t('productionOrder.field.drawingNumber'), drawingOf(demand)],
  [t('part.field.material'), demand.material],
  [t('field.quantity'), formatNumber(demand.quantity)],
  [t('productionOrder.field.dueDate'), dueDate],
  [t('productionOrder.field.priority'), t(priorities.label(demand.priority))],
  [t('productionOrder.field.customer'), demand.customer],
  [t('productionOrder.field.customerReference'), demand.customerReference],
  [t('productionOrder.field.orgName'), demand.orgName],
  [
    t('productionWorkOrder.field.originatorName'),
    demand.originatorName && <NameIn row={demand} field="originatorName" />,
  ],
];
