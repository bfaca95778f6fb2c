import { returns } from '@shared/crib/returns';
import { cabinets } from '@shared/stock/cabinets';
import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { slotAccepts, type SlotRow } from '@shared/stock/slots';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { Extensions } from '@renderer/kit/module';
import { translate, useT } from '@renderer/state/i18n';
import { PileQuantities } from '@renderer/features/stock/ledger/piles';
import { WithStoreroom } from '@renderer/features/stock/stores/WithFreshData';

export const canCollect = ({ place, status, claimed }: PileRow) =>
  place === 'slot' && status !== 'replenishmentMistake' && !claimed;

export function CollectPilesDialog({ rows }: { rows: PileRow[] }) {
  const t = useT();
  return (
    <WithStoreroom title={t('action.collect')}>
      {(storeroomId) => (
        <DialogForm
          compact
          route={returns.collect}
          title={t('action.collect')}
          okText={t('action.collect')}
          lead={t('returns.collectHint')}
          initial={{ piles: rows.map((row) => pileOf(row)), storeroomId }}
          fields={(field) => [
            field.picker('storeroomId', stockLookups.storerooms),
            field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
            field.note('note'),
          ]}
          success={({ tools, place }) => t('returns.collected', { count: tools.length, place })}
        />
      )}
    </WithStoreroom>
  );
}

/** Empties these slots into a storeroom. Without `slots`, it asks for a cabinet and empties all its return slots. */
export function CollectDialog({ slots }: { slots?: SlotRow[] }) {
  const t = useT();
  return (
    <WithStoreroom title={t('action.collect')}>
      {(storeroomId) => (
        <DialogForm
          compact
          route={returns.emptySlots}
          title={t(slots ? 'action.collect' : 'returns.emptyCabinet')}
          okText={t('action.collect')}
          lead={
            <>
              {slots && (
                <strong>
                  {t('returns.slotsLine', {
                    cabinet: slots[0]?.cabinetName ?? '',
                    positions: slots.map(({ position }) => position).join(', '),
                    held: slots.reduce((total, { held }) => total + held, 0),
                  })}
                </strong>
              )}
              <div className="muted">{t('returns.collectHint')}</div>
            </>
          }
          initial={{ slotIds: slots?.map(({ id }) => id), storeroomId }}
          fields={(field) => [
            !slots && field.picker('cabinetId', cabinets.options, { required: true }),
            field.picker('storeroomId', stockLookups.storerooms),
            field.note('note'),
          ]}
          success={({ tools, place, left }) =>
            t(left > 0 ? 'returns.collectedSome' : 'returns.collected', { count: tools.length, place, left })
          }
        />
      )}
    </WithStoreroom>
  );
}

/** For those of the slots that hold returned tools. */
export const collectActions: Extensions['emptyingActions'] = (slots, show) => {
  const returned = slots.filter((slot) => slot.held > 0 && slotAccepts(slot, 0, 'unconfirmed'));
  const run = () => show(<CollectDialog slots={returned} />);
  return [
    returned.length > 0 && { label: translate('action.collect'), permission: returns.emptySlots.permission, run },
  ];
};
