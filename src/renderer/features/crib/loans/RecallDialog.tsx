import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { storage } from '@shared/crib/storage';
import { returnReasons } from '@shared/stock/tool-flow';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { useT } from '@renderer/state/i18n';
import { PileLead } from '@renderer/features/stock/ledger/PileLead';

export function RecallDialog({ piles }: { piles: PileRow[] }) {
  const t = useT();
  const [only] = piles.length === 1 ? piles : [];
  const count = piles.reduce((total, pile) => total + pile.quantity, 0);
  return (
    <DialogForm
      compact
      route={storage.recall}
      title={t('action.recall')}
      okText={t('action.recall')}
      lead={
        <>
          {only && <PileLead pile={only} />}
          <div>{t('storage.recallExplanation', { count })}</div>
        </>
      }
      initial={{ piles: piles.map((pile) => pileOf(pile)), reason: 'changeLine' }}
      fields={(field) => [
        field.picker('storeroomId', stockLookups.storerooms),
        field.choice('reason', returnReasons, { wide: true }),
        field.note('note'),
      ]}
      success={({ tools, place }) => t('storage.recalled', { count: tools.length, place })}
    />
  );
}
