import { useNavigate } from 'react-router-dom';
import { regrinding } from '@shared/crib/regrinding';
import { returns, type ReturnedRow } from '@shared/crib/returns';
import { stores } from '@shared/stock/stores';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { loseAction } from '../approvals/LoseDialog';
import { SendBackDialog } from '@renderer/features/stock/stores/SendBackDialog';
import { dayCell, holderCell, placeCell, productCell, specificationCell } from './cells';
import { CollectDialog } from './CollectDialog';
import { canCollect, CollectPilesDialog } from './CollectPilesDialog';
import { canPutBack, PutBackDialog } from './PutBackDialog';
import { SendOutDialog } from './SendOutDialog';
import { TakersDialog } from './TakersDialog';

const cells = {
  productName: productCell,
  specification: specificationCell,
  placeName: placeCell,
  holderName: holderCell,
  since: ({ since }: ReturnedRow) => dayCell(since),
};

export default function ReturnsPage() {
  const t = useT();
  const { show } = usePage();
  const navigate = useNavigate();

  const collect = (rows: ReturnedRow[]) => ({
    label: t('action.collect'),
    permission: returns.collect.permission,
    disabled: !rows.every(canCollect),
    run: () => show(<CollectPilesDialog rows={rows} />),
  });
  const putBack = (rows: ReturnedRow[]) => ({
    label: t('action.putBack'),
    permission: returns.putBack.permission,
    disabled: !rows.every(canPutBack),
    run: () => show(<PutBackDialog rows={rows} />),
  });

  function rowActions(row: ReturnedRow): MaybeAction[] {
    const { nextStep, productId, status, place, placeId, placeName, claimed } = row;
    return [
      nextStep === 'audit' && {
        label: t('returns.step.audit'),
        permission: pagePermission('approvals'),
        run: () => void navigate(addressOf('approvals', { productId })),
      },
      nextStep === 'regrind' && {
        label: t('action.sendOut'),
        permission: regrinding.sendOut.permission,
        run: () => show(<SendOutDialog rows={[row]} />),
      },
      canPutBack(row) && putBack([row]),
      nextStep === 'resolve' && {
        label: t('action.sendBack'),
        permission: stores.sendBack.permission,
        run: () => show(<SendBackDialog pile={row} />),
      },
      canCollect(row) && collect([row]),
      status === 'replenishmentMistake' &&
        place === 'slot' && {
          label: t('returns.takers'),
          run: () => show(<TakersDialog slotId={placeId ?? 0} slotName={placeName} />),
        },
      status !== 'scrap' && !claimed && loseAction(row, show),
    ];
  }

  return (
    <ListPage
      source={returns.list}
      exportRoute={returns.export}
      cells={cells}
      actions={[
        {
          label: t('returns.emptyCabinet'),
          permission: returns.emptySlots.permission,
          run: () => show(<CollectDialog />),
        },
      ]}
      bulkActions={(rows) => [collect(rows), putBack(rows)]}
      rowActions={rowActions}
      emptyHint={t('returns.empty')}
    />
  );
}
