import { lotActions } from '@shared/production/lot-actions';
import type { LotRow } from '@shared/production/lot-rows';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { LotLead } from './LotLead';
import { useShownLots } from './use-shown-lots';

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
