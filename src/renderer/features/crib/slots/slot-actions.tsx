import { tools } from '@shared/crib/tools';
import { wrongItems } from '@shared/crib/returns';
import { fills } from '@shared/stock/fills';
import { loading } from '@shared/stock/loading';
import { roomToLoad } from '@shared/stock/slot-figures';
import { slots, slotViews, type ShownSlot } from '@shared/stock/slots';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { BindDialog } from '@renderer/features/stock/cabinets/BindDialog';
import { useUnlessOccupied } from '@renderer/features/stock/cabinets/occupied';
import { namesOf } from '@renderer/features/stock/cabinets/slot-text';
import { SlotLabels } from '@renderer/features/stock/cabinets/SlotLabels';
import { FillDialog, LoadDialog } from '@renderer/features/stock/fills/fill-dialogs';
import { unloadAction } from '@renderer/features/stock/stores/transfers';
import { TakeDialog } from '../loans/take-dialogs';
import { collectActions } from '../returns/collecting';
import { ReportWrongDialog } from '../returns/wrong-items';

/** What can be done with one slot, or with several of one cabinet at once. */
export function useSlotActions() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const unlessOccupied = useUnlessOccupied();

  function onStock(slot: ShownSlot): MaybeAction[] {
    const { state, available, planned, servesMe } = slot;
    const closed = state === 'disabled' || state === 'blocked';
    const full = roomToLoad(slot) === 0;
    const mayTake = servesMe || can('cutter:tool:onBehalf');
    return [
      mayTake && {
        label: t('action.take'),
        primary: true,
        permission: tools.take.permission,
        disabled: closed || available === 0,
        run: () => show(<TakeDialog slot={slot} />),
      },
      {
        label: t('action.load'),
        permission: loading.load.permission,
        disabled: closed || full,
        run: () => show(<LoadDialog slot={slot} />),
      },
      {
        label: t('slot.plan'),
        permission: fills.add.permission,
        disabled: closed || full || planned > 0,
        run: () => show(<FillDialog slot={slot} />),
      },
      mayTake &&
        available + planned > 0 && {
          label: t('action.reportWrong'),
          permission: wrongItems.report.permission,
          run: () => show(<ReportWrongDialog slot={slot} />),
        },
    ];
  }

  function onBinding(chosen: readonly ShownSlot[]): MaybeAction[] {
    const bound = chosen.filter(({ maxQty }) => maxQty > 0);
    const unbinding = {
      slotIds: bound.map(({ id }) => id),
      versions: bound.map(({ version }) => version),
      maxQty: 0,
      threshold: 0,
    };
    return [
      { label: t('action.bind'), permission: slots.bind.permission, run: () => show(<BindDialog slots={chosen} />) },
      bound.length > 0 && {
        label: t('slot.unbind'),
        permission: slots.bind.permission,
        confirm: t('slot.unbindQuestion', { slots: namesOf(bound) }),
        run: () => unlessOccupied(slots.bind, unbinding, { success: t('common.done'), title: t('slot.notUnbound') }),
      },
    ];
  }

  return (chosen: readonly ShownSlot[]): MaybeAction[] => {
    const [first] = chosen;
    if (!first) return [];
    const enabled = chosen.every((slot) => slot.enabled);
    const slotIds = chosen.map(({ id }) => id);
    return [
      ...(chosen.length === 1 && first.productId !== null ? onStock(first) : []),
      unloadAction(chosen, show),
      ...collectActions(chosen, show),
      ...(chosen.every(({ side }) => side === 'take') ? onBinding(chosen) : []),
      command(
        t(enabled ? 'kit.disable' : 'kit.enable'),
        slots.changeStatus,
        { slotIds, enabled: !enabled },
        { success: t('kit.statusChanged') },
      ),
      {
        label: t('slot.labels.print'),
        permission: slotViews.labels.permission,
        run: () => show(<SlotLabels cabinetId={first.cabinetId} slotIds={slotIds} />),
      },
    ];
  };
}
