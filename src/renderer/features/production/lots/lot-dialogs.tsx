import { Checkbox } from 'antd';
import { useState } from 'react';
import { lotActions } from '@shared/production/lot-actions';
import type { LotRow } from '@shared/production/lot-rows';
import { lots } from '@shared/production/lots';
import { call } from '@renderer/api/call';
import type { ApiError } from '@renderer/api/error';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { setPreferences, usePreferences } from '@renderer/state/preferences';
import { useInspectionFields } from '../checks/inspection-fields';
import { HeldTag, LotLink } from './cells';
import { DeliveryNoteDialog } from './DeliveryNote';
import './lots.css';

export const LotLead = ({ lot, figures }: { lot: LotRow; figures: string }) => (
  <>
    <strong>
      <LotLink code={lot.lotCode} />
      {` · ${lot.partName} ${lot.drawingNumber}`}
    </strong>
    <HeldTag lot={lot} />
    <div className="muted">{[lot.orderCode, lot.machineName, lot.operatorName].filter(Boolean).join(' · ')}</div>
    <div>{figures}</div>
  </>
);

/**
 * A form sends the version of each lot that it showed, so that two people cannot both book the same pieces. Whoever
 * comes second is offered the new figures, and keeps what they typed.
 */
function useShownLots(opened: readonly LotRow[]) {
  const t = useT();
  const [current, setCurrent] = useState<LotRow[]>([]);

  function remedy(refusal: ApiError, dismiss: () => void) {
    async function run() {
      setCurrent(await call(lots.current, { ids: opened.map(({ id }) => id) }));
      dismiss();
    }
    return (
      refusal.reply.error === 'production.error.lotChanged' && (
        <ActionButtons actions={[{ label: t('lot.showCurrent'), run }]} />
      )
    );
  }

  return { asShown: (lot: LotRow) => current.find(({ id }) => id === lot.id) ?? lot, remedy };
}

export function InspectDialog({ lot: opened }: { lot: LotRow }) {
  const t = useT();
  const { asShown, remedy } = useShownLots([opened]);
  const lot = asShown(opened);
  const { awaiting, reported, orderId } = lot;
  const inspection = useInspectionFields(awaiting, { orderId });
  return (
    <DialogForm
      {...inspection.layout}
      route={lotActions.inspect}
      title={t('action.inspect')}
      lead={<LotLead lot={lot} figures={t('quality.figures', { awaiting, reported })} />}
      initial={{ lotId: lot.id }}
      toInput={(values) => ({ ...values, ...inspection.toInput(values), version: lot.version })}
      fields={inspection.fields}
      remedy={remedy}
      success={() => t('quality.inspected', { lot: lot.lotCode })}
    />
  );
}

export function ReworkedDialog({ lot: opened }: { lot: LotRow }) {
  const t = useT();
  const { asShown, remedy } = useShownLots([opened]);
  const lot = asShown(opened);
  return (
    <DialogForm
      compact
      route={lotActions.reworked}
      title={t('action.reworked')}
      lead={<LotLead lot={lot} figures={t('quality.reworkFigures', { rework: lot.rework })} />}
      initial={{ lotId: lot.id, quantity: lot.rework }}
      toInput={(values) => ({ ...values, version: lot.version })}
      fields={(field) => [field.number('quantity', { min: 1, hint: t('quality.reworkHint') }), field.note('note')]}
      remedy={remedy}
    />
  );
}

export function StockInDialog({ lot: opened }: { lot: LotRow }) {
  const t = useT();
  const { asShown, remedy } = useShownLots([opened]);
  const lot = asShown(opened);
  const { accepted, stocked, toStock } = lot;
  const locations = useRead(lots.locations, { lotId: lot.id }, { quiet: true });
  const { last = '', recent = [] } = locations.data ?? {};

  // The form starts with the suggestion, so it waits for a fresh one, but only once.
  const [ready, setReady] = useState(false);
  if (!ready && !locations.isFetching) setReady(true);
  if (!ready) return null;

  return (
    <DialogForm
      compact
      route={lotActions.stockIn}
      title={t('action.stockIn')}
      lead={<LotLead lot={lot} figures={t('stockIn.figures', { accepted, stocked, toStock })} />}
      initial={{ lotId: lot.id, quantity: toStock, location: last }}
      toInput={(values) => ({ ...values, version: lot.version })}
      fields={(field) => [
        field.number('quantity', { min: 1 }),
        field.custom('location', <SuggestInput suggestions={recent.map((name) => ({ value: name, label: name }))} />, {
          hint: last && t('stockIn.lastAt', { location: last }),
        }),
        field.note('note'),
      ]}
      remedy={remedy}
      success={() => t('stockIn.done', { lot: lot.lotCode })}
    />
  );
}

interface ShipLine {
  lotId: number;
  quantity: number;
}

interface ShipLinesProps {
  rows: readonly LotRow[];
  /** One for each lot. */
  value?: ShipLine[];
  onChange?: (lines: ShipLine[]) => void;
}

function ShipLines({ rows, value = [], onChange }: ShipLinesProps) {
  const t = useT();
  const change = (lotId: number, quantity: unknown) =>
    onChange?.(value.map((line) => (line.lotId === lotId ? { lotId, quantity: quantity as number } : line)));
  return (
    <div className="ship-lines">
      {rows.map(({ id, lotCode, partName, inStock, locations }, index) => (
        <div key={id}>
          <div>
            <strong>{`${lotCode} · ${partName}`}</strong>
            <div className="muted">{t('goods.stockAt', { inStock, locations })}</div>
          </div>
          <NumberInput
            aria-label={t('goods.quantityOf', { lot: lotCode })}
            min={1}
            value={value[index]?.quantity}
            onChange={(quantity) => change(id, quantity)}
          />
        </div>
      ))}
    </div>
  );
}

/** One delivery note, for one or several lots. */
export function ShipDialog({ rows: opened }: { rows: readonly LotRow[] }) {
  const t = useT();
  const { asShown, remedy } = useShownLots(opened);
  const rows = opened.map(asShown);
  const { show } = usePage();
  const prints = usePreferences((state) => state.printsDeliveryNotes);
  const printing = (
    <Checkbox checked={prints} onChange={({ target }) => setPreferences({ printsDeliveryNotes: target.checked })}>
      {t('deliveryNote.printNext')}
    </Checkbox>
  );
  const customers = [...new Set(rows.map(({ customer }) => customer).filter(Boolean))];
  const othersThan = (customer = '') => customers.filter((name) => name !== customer.trim());
  return (
    <DialogForm
      compact
      route={lotActions.ship}
      title={t('action.ship')}
      initial={{
        customer: customers.length === 1 ? customers[0] : '',
        lines: rows.map(({ id, inStock }) => ({ lotId: id, quantity: inStock })),
      }}
      toInput={(values) => ({
        ...values,
        lines: values.lines?.map((line, index) => ({ ...line, version: rows[index]?.version })),
      })}
      fields={(field, { customer }) => [
        field.text('deliveryNote'),
        field.custom(
          'customer',
          <SuggestInput suggestions={customers.map((name) => ({ value: name, label: name }))} />,
          {
            hint:
              othersThan(customer).length > 0
                ? t('goods.madeFor', { customers: othersThan(customer).join(t('common.separator')) })
                : undefined,
          },
        ),
        field.custom('lines', <ShipLines rows={rows} />),
        field.note('note', { hint: printing }),
      ]}
      remedy={remedy}
      success={() => t('goods.shipped')}
      onDone={(_, { deliveryNote }) => prints && show(<DeliveryNoteDialog deliveryNote={deliveryNote.trim()} />)}
    />
  );
}
