import { loading } from '@shared/stock/loading';
import type { PileRow } from '@shared/stock/piles';
import { stores } from '@shared/stock/stores';
import { toolFlow, type ToolAction } from '@shared/stock/tool-flow';
import { issuingPermissions } from '@shared/crib/tools';
import type { Action, MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useLoseAction } from '@renderer/features/crib/approvals/lose-action';
import { IssueDialog } from '@renderer/features/crib/tools/IssueDialog';
import { ToolLabels } from './ToolLabels';
import { LoadPileDialog } from './LoadPileDialog';
import { SendPilesBackDialog } from './SendBackDialog';
import { TransferDialog } from './TransferDialog';

const allows = (pile: PileRow, action: ToolAction) => !pile.claimed && action in toolFlow[pile.status];

/** What can be done with a storeroom's pile, or with the ticked ones together. */
export function usePileActions() {
  const t = useT();
  const { show } = usePage();
  const lose = useLoseAction();
  const issues = issuingPermissions.every(useCan());

  function ofMany(piles: PileRow[]): Action[] {
    const labels = piles.flatMap(({ code, ...product }) => (code ? { ...product, code } : []));
    return [
      {
        label: t('action.transfer'),
        permission: stores.transfer.permission,
        disabled: !piles.every((pile) => allows(pile, 'transfer')),
        run: () => show(<TransferDialog piles={piles} />),
      },
      {
        label: t('action.sendBack'),
        permission: stores.sendBack.permission,
        disabled: !piles.every((pile) => allows(pile, 'sendBack')),
        run: () => show(<SendPilesBackDialog piles={piles} />),
      },
      {
        label: t('stores.printLabels'),
        disabled: labels.length === 0,
        run: () => show(<ToolLabels tools={labels} />),
      },
    ];
  }

  const ofOne = (pile: PileRow): MaybeAction[] => [
    allows(pile, 'load') && {
      label: t('action.load'),
      permission: loading.load.permission,
      run: () => show(<LoadPileDialog pile={pile} />),
    },
    issues &&
      allows(pile, 'take') && {
        label: t('action.take'),
        run: () => show(<IssueDialog pile={pile} />),
      },
    ...ofMany([pile]).filter(({ disabled }) => !disabled),
    allows(pile, 'lose') && lose(pile),
  ];

  return { ofOne, ofMany };
}
