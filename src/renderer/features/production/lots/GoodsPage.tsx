import { lotActions } from '@shared/production/lot-actions';
import type { LotRow } from '@shared/production/lot-rows';
import { lotExports, lots } from '@shared/production/lots';
import { forSuited } from '@renderer/kit/actions/bulk';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { lotCells } from './cells';
import { BookingList, canShip, useLotActions } from './lot-actions';

export default function GoodsPage() {
  const t = useT();
  const ships = useCan()(lotActions.ship.permission);
  const { ship, holdOrRelease } = useLotActions();
  const shipTogether = (ticked: LotRow[]) => [
    forSuited(ticked, canShip, (rows) => ({ ...ship(rows), label: t('goods.shipTogether'), primary: true })),
  ];
  const stock = (
    <ListPage
      source={lots.goods}
      exportRoute={lotExports.goods}
      cells={lotCells}
      bulkActions={shipTogether}
      rowActions={(lot) => [canShip(lot) && ship([lot]), holdOrRelease(lot)]}
      note={ships && t('goods.tickHint')}
      emptyHint={t('goods.empty')}
    />
  );
  const history = <BookingList source={lots.shipments} exportRoute={lotExports.shipments} />;
  return (
    <Views
      views={[
        { name: 'stock', label: t('goods.inStockView'), content: stock },
        { name: 'history', label: t('goods.history'), content: history },
      ]}
    />
  );
}
