import { lotExports, lots } from '@shared/production/lots';
import { ListPage } from '@renderer/kit/list/ListPage';
import { QueueLabel, Views } from '@renderer/kit/Views';
import { useT } from '@renderer/state/i18n';
import { lotCells } from './cells';
import { BookingList, useLotActions } from './lot-actions';
import { useTickedLots } from './ticked-lots';

export default function StockInPage() {
  const t = useT();
  const { stockIn } = useLotActions();
  const ticked = useTickedLots();
  const queue = (
    <ListPage
      source={lots.toStockIn}
      exportRoute={lotExports.toStockIn}
      cells={lotCells}
      rowActions={(lot) => [stockIn(lot)]}
      bulkActions={(rows) => [ticked.stockIn(rows)]}
      emptyHint={t('stockIn.empty')}
    />
  );
  const history = <BookingList source={lots.stockIns} exportRoute={lotExports.stockIns} />;
  return (
    <Views
      views={[
        { name: 'queue', label: <QueueLabel source={lots.toStockIn} />, content: queue },
        { name: 'history', label: t('stockIn.history'), content: history },
      ]}
    />
  );
}
