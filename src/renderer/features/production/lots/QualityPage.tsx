import { lotExports, lots } from '@shared/production/lots';
import { ListPage } from '@renderer/kit/list/ListPage';
import { QueueLabel, Views } from '@renderer/kit/Views';
import { useT } from '@renderer/state/i18n';
import { useCheckViews } from '../checks/check-views';
import { lotCells } from './cells';
import { BookingList, useLotActions } from './lot-actions';
import { useTickedLots } from './ticked-lots';

export default function QualityPage() {
  const t = useT();
  const { inspect, reworked } = useLotActions();
  const ticked = useTickedLots();
  const checkViews = useCheckViews();
  const queue = (
    <ListPage
      source={lots.toInspect}
      exportRoute={lotExports.toInspect}
      cells={lotCells}
      rowActions={(lot) => [inspect(lot)]}
      bulkActions={(rows) => [ticked.pass(rows)]}
      emptyHint={t('quality.empty')}
    />
  );
  const rework = (
    <ListPage
      source={lots.inRework}
      exportRoute={lotExports.inRework}
      cells={lotCells}
      rowActions={(lot) => [reworked(lot)]}
      bulkActions={(rows) => [ticked.reworked(rows)]}
      emptyHint={t('quality.noRework')}
    />
  );
  const history = <BookingList source={lots.inspections} exportRoute={lotExports.inspections} />;
  return (
    <Views
      views={[
        { name: 'queue', label: <QueueLabel source={lots.toInspect} />, content: queue },
        { name: 'rework', label: <QueueLabel source={lots.inRework} />, content: rework },
        { name: 'history', label: t('quality.history'), content: history },
        ...checkViews,
      ]}
    />
  );
}
