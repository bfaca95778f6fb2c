import { loading } from '@shared/stock/loading';
import { regrinding, type RegrindRow } from '@shared/crib/regrinding';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { loseAction } from '../approvals/LoseDialog';
import { dayCell, placeCell, productCell, specificationCell } from './cells';
import { DispatchNoteDialog } from './DispatchNoteDialog';
import { GiveUpDialog } from './GiveUpDialog';
import { LoadRegroundDialog } from './LoadRegroundDialog';
import { ReceiveBackDialog } from './ReceiveBackDialog';
import { SendOutDialog } from './SendOutDialog';

const cells = {
  productName: productCell,
  specification: specificationCell,
  placeName: placeCell,
  since: ({ since }: RegrindRow) => dayCell(since),
};

const isBlunt = ({ stage, claimed }: RegrindRow) => stage !== 'reground' && !claimed;
const isWaiting = ({ stage, claimed }: RegrindRow) => stage === 'waiting' && !claimed;

export default function RegrindingPage() {
  const t = useT();
  const { show } = usePage();

  const sendOut = (rows: RegrindRow[]) => ({
    label: t('action.sendOut'),
    permission: regrinding.sendOut.permission,
    disabled: !rows.every(isWaiting),
    run: () => show(<SendOutDialog rows={rows} />),
  });
  const receiveBack = (rows: RegrindRow[]) => ({
    label: t('action.receiveBack'),
    permission: regrinding.receiveBack.permission,
    // One size and one cost are entered, so they are for one product.
    disabled: !rows.every((row) => isBlunt(row) && row.productId === rows[0]?.productId),
    run: () => show(<ReceiveBackDialog rows={rows} />),
  });
  const giveUp = (rows: RegrindRow[]) => ({
    label: t('action.giveUp'),
    permission: regrinding.giveUp.permission,
    danger: true,
    disabled: !rows.every(isBlunt),
    run: () => show(<GiveUpDialog rows={rows} />),
  });

  function rowActions(row: RegrindRow): MaybeAction[] {
    const { stage, claimed, grinder, dispatchId } = row;
    return [
      isWaiting(row) && sendOut([row]),
      isBlunt(row) && { ...receiveBack([row]), ...(stage === 'waiting' && { label: t('regrind.inHouse') }) },
      stage === 'reground' &&
        !claimed && {
          label: t('action.load'),
          permission: loading.load.permission,
          run: () => show(<LoadRegroundDialog row={row} />),
        },
      grinder !== '' && {
        label: t('regrind.dispatchNote'),
        run: () => show(<DispatchNoteDialog id={dispatchId ?? 0} />),
      },
      isBlunt(row) && giveUp([row]),
      !claimed && loseAction(row, show),
    ];
  }

  return (
    <ListPage
      source={regrinding.list}
      exportRoute={regrinding.export}
      cells={cells}
      bulkActions={(rows) => [sendOut(rows), receiveBack(rows), giveUp(rows)]}
      rowActions={rowActions}
      emptyHint={t('regrind.empty')}
    />
  );
}
