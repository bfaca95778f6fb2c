import { losses } from '@shared/crib/losses';
import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { returnReasons } from '@shared/stock/tool-flow';
import type { Action } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { Show } from '@renderer/kit/page-context';
import { translate, useT } from '@renderer/state/i18n';
import { PileLead } from '@renderer/features/stock/ledger/piles';
import { WithStoreroom } from '@renderer/features/stock/stores/WithFreshData';

function LoseDialog({ pile }: { pile: PileRow }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={losses.declare}
      title={t('action.lose')}
      okText={t('action.lose')}
      lead={<PileLead pile={pile} />}
      initial={pileOf(pile, 1)}
      fields={(field) => [
        pile.quantity > 1 && field.number('quantity', { min: 1 }),
        field.note('note', { label: t('loss.whatHappened'), hint: t('loss.frozenHint') }),
      ]}
      success={(declared) => t('loss.declared', { count: declared.quantity })}
    />
  );
}

export const loseAction = (pile: PileRow, show: Show): Action => ({
  label: translate('action.lose'),
  permission: losses.declare.permission,
  danger: true,
  run: () => show(<LoseDialog pile={pile} />),
});

export function FoundDialog({ code, product }: { code: string; product: string }) {
  const t = useT();
  return (
    <WithStoreroom title={t('action.found')}>
      {(storeroomId) => (
        <DialogForm
          compact
          route={losses.found}
          title={t('action.found')}
          lead={
            <>
              <strong>{`${product} · ${code}`}</strong>
              <div className="muted">{t('loss.foundLead')}</div>
            </>
          }
          initial={{ code, storeroomId, reason: 'changeLine' }}
          fields={(field) => [
            field.picker('storeroomId', stockLookups.storerooms),
            field.choice('reason', returnReasons, { wide: true, hint: t('loss.reasonHint') }),
            field.note('note'),
          ]}
          success={({ place }) => t('loss.foundIn', { code, place })}
        />
      )}
    </WithStoreroom>
  );
}
