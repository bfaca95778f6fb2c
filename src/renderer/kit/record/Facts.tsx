import type { ReactNode } from 'react';
import { useT } from '../../state/i18n';
import './record.css';

export type Fact = [label: string, value: ReactNode];

/** Labelled values in as many columns as fit, without the empty ones. The note takes a whole row. */
export function Facts({ facts, note }: { facts: readonly Fact[]; note?: string }) {
  const t = useT();
  return (
    <dl className="record-facts">
      {facts
        .filter(([, value]) => value === 0 || !!value)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      {note && (
        <div className="record-note">
          <dt>{t('field.note')}</dt>
          <dd>{note}</dd>
        </div>
      )}
    </dl>
  );
}
