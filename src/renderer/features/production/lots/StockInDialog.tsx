import { useState } from 'react';
import { lotActions } from '@shared/production/lot-actions';
import type { LotRow } from '@shared/production/lot-rows';
import { lots } from '@shared/production/lots';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { SuggestInput } from '@renderer/kit/inputs/SuggestInput';
import { useT } from '@renderer/state/i18n';
import { LotLead } from './LotLead';
import { useShownLots } from './use-shown-lots';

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
