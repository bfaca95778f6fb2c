import type { ReactNode } from 'react';
import type { Translate } from '@shared/core/i18n/messages';
import type { Demand } from '@shared/production/demand';
import { priorities } from '@shared/production/flow';
import { formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { drawingOf } from './demand-cells';
import './orders.css';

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
