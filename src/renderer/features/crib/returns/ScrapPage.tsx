import { returns } from '@shared/crib/returns';
import { scrap, scrapCauses, type ScrapRow } from '@shared/crib/scrap';
import { forSuited } from '@renderer/kit/actions/bulk';
import { Below } from '@renderer/kit/list/Cell';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { dayCell, placeCell } from './cells';
import { canCollect, CollectPilesDialog } from './collecting';

const cells = {
  scrappedAt: ({ scrappedAt }: ScrapRow) => dayCell(scrappedAt),
  usageHours: ({ usageHours }: ScrapRow) => usageHours.toFixed(1),
  placeName: placeCell,
  cause: ({ cause, note }: ScrapRow) => (
    <>
      <StatusTag choices={scrapCauses} value={cause} />
      <Below value={note} />
    </>
  ),
};

export default function ScrapPage() {
  const t = useT();
  const { show } = usePage();
  const cabinets = useHasCabinets();
  const collect = (rows: ScrapRow[]) => ({
    label: t('action.collect'),
    permission: returns.collect.permission,
    run: () => show(<CollectPilesDialog rows={rows} />),
  });
  return (
    <ListPage
      source={scrap.list}
      exportRoute={scrap.export}
      cells={cells}
      bulkActions={cabinets ? (rows) => [forSuited(rows, canCollect, collect)] : undefined}
      rowActions={cabinets ? (row) => [canCollect(row) && collect([row])] : undefined}
      note={t('movement.sixMonths')}
      emptyHint={t('scrap.empty')}
    />
  );
}
