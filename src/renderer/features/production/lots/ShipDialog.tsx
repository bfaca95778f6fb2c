import { lotActions } from '@shared/production/lot-actions';
import type { LotRow } from '@shared/production/lot-rows';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { useT } from '@renderer/state/i18n';
import { useShownLots } from './use-shown-lots';
import './lots.css';

interface Line {
  lotId: number;
  quantity: number;
}

interface LinesProps {
  lots: readonly LotRow[];
  /** One for each lot. */
  value?: Line[];
  onChange?: (lines: Line[]) => void;
}

function Lines({ lots, value = [], onChange }: LinesProps) {
  const t = useT();
  const change = (lotId: number, quantity: unknown) =>
    onChange?.(value.map((line) => (line.lotId === lotId ? { lotId, quantity: quantity as number } : line)));
  return (
    <div className="ship-lines">
      {lots.map(({ id, lotCode, partName, inStock, locations }, index) => (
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
export function ShipDialog({ lots: opened }: { lots: readonly LotRow[] }) {
  const t = useT();
  const { asShown, remedy } = useShownLots(opened);
  const lots = opened.map(asShown);
  const customers = [...new Set(lots.map(({ customer }) => customer).filter(Boolean))];
  const othersThan = (customer = '') => customers.filter((name) => name !== customer.trim());
  return (
    <DialogForm
      compact
      route={lotActions.ship}
      title={t('action.ship')}
      initial={{
        customer: customers.length === 1 ? customers[0] : '',
        lines: lots.map(({ id, inStock }) => ({ lotId: id, quantity: inStock })),
      }}
      toInput={(values) => ({
        ...values,
        lines: values.lines?.map((line, index) => ({ ...line, version: lots[index]?.version })),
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
        field.custom('lines', <Lines lots={lots} />),
        field.note('note'),
      ]}
      remedy={remedy}
      success={() => t('goods.shipped')}
    />
  );
}
