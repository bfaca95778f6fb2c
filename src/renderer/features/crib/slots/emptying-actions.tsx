import { returns } from '@shared/crib/returns';
import { slotAccepts, type SlotRow } from '@shared/stock/slots';
import { stores } from '@shared/stock/stores';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { CollectDialog } from '../returns/CollectDialog';
import { UnloadDialog } from '@renderer/features/stock/stores/UnloadDialog';

/** Unused tools are unloaded, with their plans, and returned ones collected, from those of the slots that have any. */
export function useEmptyingActions() {
  const t = useT();
  const { show } = usePage();

  return (slots: readonly SlotRow[]): MaybeAction[] => {
    const stocked = slots.filter(({ onHand, planned }) => onHand + planned > 0);
    const returned = slots.filter((slot) => slot.held > 0 && slotAccepts(slot, 0, 'unconfirmed'));
    return [
      stocked.length > 0 && {
        label: t('stores.unload'),
        permission: stores.unload.permission,
        run: () => show(<UnloadDialog slots={stocked} />),
      },
      returned.length > 0 && {
        label: t('action.collect'),
        permission: returns.emptySlots.permission,
        run: () => show(<CollectDialog slots={returned} />),
      },
    ];
  };
}
