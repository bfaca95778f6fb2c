import type { Sent } from '@shared/core/api/route';
import { addDays } from '@shared/plant/production-day';
import { suppliers } from '@shared/catalogue/suppliers';
import { dispatching } from '@shared/production/dispatching';
import type { ReadyRow } from '@shared/production/outsourcing';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { useFactoryNow } from '@renderer/state/server-clock';
import { DispatchNote } from './DispatchNote';
import './outsourcing.css';

type Line = Sent<typeof dispatching.send>['lines'][number];

interface LinesProps {
  rows: readonly ReadyRow[];
  /** The day from which a promised date is counted, until someone types one. */
  sentOn: string;
  /** One for each row. */
  value?: Line[];
  onChange?: (lines: Line[]) => void;
}

function Lines({ rows, sentOn, value = [], onChange }: LinesProps) {
  const t = useT();
  const priced = rows.some(({ price }) => price !== null);
  return (
    <div className="send-lines" data-priced={priced}>
      <div className="muted" aria-hidden>
        <span />
        <span>{t('field.quantity')}</span>
        <span>{t('outsource.field.promisedOn')}</span>
        {priced && <span>{t('outsource.field.price')}</span>}
      </div>
      {rows.map(({ stepId, orderCode, partName, operation, ready, leadDays, price }, index) => {
        const line = value[index];
        const change = (changes: { [Field in keyof Line]?: unknown }) =>
          onChange?.(value.map((one) => (one === line ? ({ ...one, ...changes } as Line) : one)));
        const label = (field: keyof Line) => `${t.field('outsource', field)} · ${orderCode} · ${operation}`;
        return (
          <div key={stepId}>
            <div>
              <strong>{`${partName} · ${operation}`}</strong>
              <div className="muted">{`${orderCode} · ${t('outsource.readyPieces', { pieces: ready })}`}</div>
            </div>
            <NumberInput
              aria-label={label('quantity')}
              min={1}
              value={line?.quantity}
              onChange={(quantity) => change({ quantity })}
            />
            <DateInput
              aria-label={label('promisedOn')}
              value={line?.promisedOn ?? addDays(sentOn, leadDays)}
              onChange={(promisedOn) => change({ promisedOn })}
            />
            {price !== null && (
              <NumberInput
                aria-label={label('price')}
                placeholder={String(price)}
                suffix={t('kit.yuan')}
                value={line?.price}
                onChange={(typed) => change({ price: typed })}
              />
            )}
          </div>
        );
      })}
    </div>
  );
}

/** One dispatch note, for the pieces of one or several orders. It is shown for printing once it is booked. */
export function SendDialog({ rows }: { rows: readonly ReadyRow[] }) {
  const t = useT();
  const { show } = usePage();
  const now = useFactoryNow();
  const [usual, another] = new Set(rows.map(({ supplierId }) => supplierId));

  function supplierHint(chosen: number | null | undefined) {
    const others = new Set(rows.filter(({ supplierId }) => supplierId !== chosen).map((row) => row.supplierName));
    return others.size > 0 && t('outsource.usuallyGoesTo', { suppliers: [...others].join(t('common.separator')) });
  }

  return (
    <DialogForm
      shortLabels
      route={dispatching.send}
      title={t('action.dispatch')}
      okText={t('action.dispatch')}
      initial={{
        supplierId: another ? undefined : usual,
        lines: rows.map(({ stepId, ready, price }) => ({ stepId, quantity: ready, price })),
      }}
      fields={(field, { supplierId, sentAt }) => [
        field.picker('supplierId', suppliers.options, { required: true, hint: supplierHint(supplierId) }),
        field.dateTime('sentAt', { hint: t('outsource.emptyIsNow') }),
        field.custom('lines', <Lines rows={rows} sentOn={(sentAt ?? now()).slice(0, 10)} />, { wide: true }),
        field.note('note'),
      ]}
      success={({ code }) => t('outsource.sent', { code })}
      onDone={({ id }) => show(<DispatchNote id={id} />)}
    />
  );
}
