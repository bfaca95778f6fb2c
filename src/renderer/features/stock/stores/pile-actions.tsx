import { loading } from '@shared/stock/loading';
import type { PileRow } from '@shared/stock/piles';
import { stores } from '@shared/stock/stores';
import { toolFlow, type ToolAction } from '@shared/stock/tool-flow';
import type { Action, MaybeAction } from '@renderer/kit/actions/action';
import { useExtensions } from '@renderer/kit/module';
import { usePage, type Show } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { ToolLabels } from '../ledger/ToolLabels';
import { LoadPileDialog } from './LoadPileDialog';
import { SendPilesBackDialog } from './SendBackDialog';
import { TransferDialog } from './TransferDialog';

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
  const added = useExtensions('pileActions');

  function ofMany(piles: PileRow[]): Action[] {
    const labels = piles.flatMap(({ code, ...product }) => (code ? { ...product, code } : []));
    return [
      {
        label: t('action.transfer'),
        permission: stores.transfer.permission,
        disabled: !piles.every((pile) => pileAllows(pile, 'transfer')),
        run: () => show(<TransferDialog piles={piles} />),
      },
      {
        label: t('action.sendBack'),
        permission: stores.sendBack.permission,
        disabled: !piles.every((pile) => pileAllows(pile, 'sendBack')),
        run: () => show(<SendPilesBackDialog piles={piles} />),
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
      pileAllows(pile, 'load') && {
        label: t('action.load'),
        permission: loading.load.permission,
        run: () => show(<LoadPileDialog pile={pile} />),
      },
      ...more.filter((action) => action && !action.danger),
      ...ofMany([pile]).filter(({ disabled }) => !disabled),
      ...more.filter((action) => action && action.danger),
    ];
  }

  return added && { ofOne, ofMany };
}
