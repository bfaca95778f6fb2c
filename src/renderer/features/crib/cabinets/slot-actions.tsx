import { slots, type SlotRow } from '@shared/crib/slots';
import { loading } from '@shared/crib/loading';
import { tools } from '@shared/crib/tools';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { LoadDialog } from '../stores/LoadDialog';
import { TakeDialog } from '../tools/TakeDialog';
import { BindDialog } from './BindDialog';

/** What can be done with one slot, or with several at once. */
export function useSlotActions() {
  const t = useT();
  const { show } = usePage();

  return (chosen: readonly SlotRow[]): MaybeAction[] => {
    const [first] = chosen;
    if (!first) return [];
    const stocked = chosen.length === 1 && first.productId !== null;
    const closed = first.state === 'disabled' || first.state === 'blocked';
    const enabled = chosen.every((slot) => slot.enabled);
    const slotIds = chosen.map(({ id }) => id);
    return [
      stocked && {
        label: t('action.take'),
        primary: true,
        permission: tools.take.permission,
        disabled: closed || first.onHand === 0,
        run: () => show(<TakeDialog slot={first} />),
      },
      stocked && {
        label: t('action.load'),
        permission: loading.load.permission,
        disabled: closed || first.held >= first.maxQty,
        run: () => show(<LoadDialog slot={first} />),
      },
      chosen.every(({ side }) => side === 'take') && {
        label: t('action.bind'),
        permission: slots.bind.permission,
        run: () => show(<BindDialog slots={chosen} />),
      },
      command(
        t(enabled ? 'kit.disable' : 'kit.enable'),
        slots.changeStatus,
        { slotIds, enabled: !enabled },
        { success: t('kit.statusChanged') },
      ),
    ];
  };
}
