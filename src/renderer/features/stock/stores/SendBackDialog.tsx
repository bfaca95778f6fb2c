import { pileOf, type PileRow } from '@shared/stock/piles';
import { stores } from '@shared/stock/stores';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint } from '../ledger/posting';
import { PileQuantities } from '../ledger/PileQuantities';

export function SendPilesBackDialog({ piles }: { piles: readonly PileRow[] }) {
  const t = useT();
  const can = useCan();
  return (
    <DialogForm
      compact
      route={stores.sendBack}
      title={t('stores.sendBackTitle')}
      okText={t('action.sendBack')}
      initial={{ piles: piles.map((pile) => pileOf(pile)) }}
      fields={(field) => [
        field.custom('piles', <PileQuantities rows={piles} />, { label: '' }),
        field.note('reason'),
        can('cutter:movement:backdate') &&
          field.dateTime('occurredAt', { hint: <PostingHint>{t('stores.lateHint')}</PostingHint> }),
      ]}
      success={({ tools }) => t('stores.sentBack', { count: tools.length })}
    />
  );
}

/** Sends unused tools or wrong items back to the supplier. */
export const SendBackDialog = ({ pile }: { pile: PileRow }) => <SendPilesBackDialog piles={[pile]} />;
