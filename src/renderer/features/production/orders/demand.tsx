// How a part request and its order show what was asked for.
import { Space } from 'antd';
import type { CSSProperties, ReactNode } from 'react';
import type { Translate } from '@shared/core/i18n/messages';
import type { Demand } from '@shared/production/demand';
import { priorities } from '@shared/production/flow';
import { formatNumber } from '@renderer/kit/format';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import './orders.css';

const drawingOf = ({ drawingNumber, revision }: Demand) => `${drawingNumber} ${revision}`.trim();

/** Only a raised priority is worth a tag. */
export const PartCell = ({ demand }: { demand: Demand }) => (
  <span title={`${demand.partName} ${drawingOf(demand)}`}>
    {demand.priority !== 'normal' && (
      <>
        <StatusTag choices={priorities} value={demand.priority} />{' '}
      </>
    )}
    {demand.partName} <small className="muted">{drawingOf(demand)}</small>
  </span>
);

export function ShortTag({ order: { shortBy: pieces } }: { order: { shortBy: number } }) {
  const t = useT();
  return pieces > 0 && <ColourTag colour="purple">{t('productionOrder.shortBy', { pieces })}</ColourTag>;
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

/** Always beside its number, so a screen reader skips it. */
export const Bar = ({ percent }: { percent: number }) => (
  <span className="order-bar" aria-hidden style={{ '--share': `${Math.min(percent, 100)}%` } as CSSProperties} />
);

export type Fact = [label: string, value: ReactNode];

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
  [t('productionWorkOrder.field.originatorName'), demand.originatorName],
];

/** Labelled values in as many columns as fit, without the empty ones. The note takes a whole row. */
export function Facts({ facts, note }: { facts: readonly Fact[]; note: string }) {
  const t = useT();
  return (
    <dl className="demand-facts">
      {facts
        .filter(([, value]) => !!value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      {note && (
        <div className="demand-note">
          <dt>{t('field.note')}</dt>
          <dd>{note}</dd>
        </div>
      )}
    </dl>
  );
}
