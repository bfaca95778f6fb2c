import { lotExports, lots } from '@shared/production/lots';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';
import { BookingList } from './BookingList';
import { lotCells } from './cells';
import { useLotActions } from './lot-actions';
import { Views } from './Views';

export default function QualityPage() {
  const t = useT();
  const { inspect, reworked } = useLotActions();
  const queue = (
    <ListPage
      source={lots.toInspect}
      exportRoute={lotExports.toInspect}
      cells={lotCells}
      rowActions={(lot) => [inspect(lot)]}
      emptyHint={t('quality.empty')}
    />
  );
  const rework = (
    <ListPage
      source={lots.inRework}
      exportRoute={lotExports.inRework}
      cells={lotCells}
      rowActions={(lot) => [reworked(lot)]}
      emptyHint={t('quality.noRework')}
    />
  );
  const history = <BookingList source={lots.inspections} exportRoute={lotExports.inspections} />;
  return (
    <Views
      views={[
        { key: 'queue', source: lots.toInspect, counted: true, list: queue },
        { key: 'rework', source: lots.inRework, counted: true, list: rework },
        { key: 'history', source: lots.inspections, list: history },
      ]}
    />
  );
}
