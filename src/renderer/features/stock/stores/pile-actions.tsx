import { Select } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { bins } from '@shared/stock/bins';
import { loading } from '@shared/stock/loading';
import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { stores } from '@shared/stock/stores';
import { toolFlow, type ToolAction } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { byWords } from '@renderer/kit/inputs/ChoiceSelect';
import { useExtensions } from '@renderer/kit/module';
import { usePage, type Show } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useHasCabinets } from '../ledger/use-has-cabinets';
import { PileName } from '../ledger/piles';
import { ToolLabels } from '../ledger/ToolLabels';
import { PlaceDialog } from './placing';
import { SendBackDialog } from './sending-back';
import { TransferDialog } from './transfers';
import { WithFreshData } from './WithFreshData';

type Targets = Received<typeof loading.targets>;

/** Loads one of the slots that are bound to a storeroom pile's product. */
function LoadPileDialog({ pile }: { pile: PileRow }) {
  const t = useT();
  const { placeId: storeroomId, condition, codes } = pileOf(pile);
  const suited = (targets: Targets) =>
    pile.status === 'prefill' ? targets.filter(({ planStoreroomId }) => planStoreroomId === storeroomId) : targets;

  function form(targets: Targets, [likeliest]: Targets) {
    const quantity = likeliest && Math.min(pile.quantity, likeliest.planned || likeliest.room);
    const options = targets.map((slot) => ({
      value: slot.id,
      label: t(slot.planned > 0 ? 'plan.slotAwaiting' : 'plan.slotLine', slot as Omit<typeof slot, 'planStoreroomId'>),
    }));
    return (
      <DialogForm
        compact
        route={loading.load}
        title={t('action.load')}
        okText={t('action.load')}
        lead={<PileName pile={pile} />}
        initial={{ slotId: likeliest?.id, quantity, storeroomId, condition, codes }}
        fields={(field, { slotId }) => {
          const room = targets.find(({ id }) => id === slotId)?.room;
          return [
            field.custom('slotId', <Select showSearch={byWords} popupMatchSelectWidth={false} options={options} />, {
              hint: targets.length === 0 ? t('stores.noSlotWithRoom') : undefined,
            }),
            field.number('quantity', { disabled: !!codes, hint: room ? t('plan.room', { room }) : undefined }),
          ];
        }}
        success={({ tools, place }) => t('plan.loadedInto', { count: tools.length, place })}
      />
    );
  }

  return (
    <WithFreshData title={t('action.load')} route={loading.targets} input={{ id: pile.productId }}>
      {(targets, first) => form(suited(targets), suited(first))}
    </WithFreshData>
  );
}

declare module '@renderer/kit/module' {
  interface Extensions {
    /** In the row of a storeroom's pile. Dangerous ones go last. */
    pileActions: (pile: PileRow, show: Show, can: ReturnType<typeof useCan>) => MaybeAction[];
  }
}

export const pileAllows = (pile: PileRow, action: ToolAction) => !pile.claimed && action in toolFlow[pile.status];

/** What can be done with a storeroom's pile, or with the ticked ones together. */
export function usePileActions() {
  const t = useT();
  const { show } = usePage();
  const can = useCan();
  const cabinets = useHasCabinets();
  const storerooms = useRead(stockLookups.storerooms, { keyword: '' }, { enabled: !cabinets, quiet: true }).data;
  const hasElsewhere = cabinets || (storerooms?.length ?? 0) > 1;
  const added = useExtensions('pileActions');

  function ofMany(piles: PileRow[]): MaybeAction[] {
    const labels = piles.flatMap(({ code, ...product }) => (code ? { ...product, code } : []));
    return [
      hasElsewhere && {
        label: t('action.transfer'),
        permission: stores.transfer.permission,
        disabled: !piles.every((pile) => pileAllows(pile, 'transfer')),
        run: () => show(<TransferDialog piles={piles} />),
      },
      {
        label: t('action.sendBack'),
        permission: stores.sendBack.permission,
        disabled: !piles.every((pile) => pileAllows(pile, 'sendBack')),
        run: () => show(<SendBackDialog piles={piles} />),
      },
      {
        label: t('stores.printLabels'),
        disabled: labels.length === 0,
        run: () => show(<ToolLabels tools={labels} />),
      },
    ];
  }

  function ofOne(pile: PileRow): MaybeAction[] {
    const more = added?.flatMap((actionsOf) => actionsOf(pile, show, can)) ?? [];
    return [
      cabinets &&
        pileAllows(pile, 'load') && {
          label: t('action.load'),
          permission: loading.load.permission,
          run: () => show(<LoadPileDialog pile={pile} />),
        },
      ...more.filter((action) => action && !action.danger),
      ...ofMany([pile]).filter((action) => action && !action.disabled),
      {
        label: t('bin.place'),
        permission: bins.place,
        run: () =>
          show(
            <PlaceDialog
              productId={pile.productId}
              product={productTitle(pile)}
              storeroomId={pile.placeId ?? undefined}
            />,
          ),
      },
      ...more.filter((action) => action && action.danger),
    ];
  }

  return added && { ofOne, ofMany };
}
