import type { ReceivedRow } from '@shared/core/api/list';
import { stopGroupings, stopReport } from '@shared/production/oee';
import { choiceIn, useAddress } from '@renderer/kit/address';
import { formatRate } from '@renderer/kit/chart/chart-data';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { useList } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { useTotals } from '@renderer/kit/report/ReportPage';
import { useT } from '@renderer/state/i18n';
import { GroupingChoice, narrowedTo, SelectionForm, titleOf } from './selection';
import { TimesDrawer } from './TimesDrawer';

type Row = ReceivedRow<typeof stopReport.list>;

export default function StopsPage() {
  const t = useT();
  const { show } = usePage();
  const groupBy = choiceIn(useAddress().params, 'by', stopGroupings) ?? 'reason';
  const list = useList(stopReport.list, { fixed: { groupBy } });
  const totals = useTotals(stopReport.totals, { ...list.filters, groupBy });
  const largest = Math.max(...list.rows.map(({ lostMs }) => lostMs));
  const reasonOf = (row: Row) => row.reason || t('oee.noReason');
  const details = (row: Row) => ({
    label: t('oee.eachStop'),
    run() {
      const reason = row.reason ? { cause: row.reason } : { noCause: true };
      const chosen = { ...narrowedTo(list.filters, groupBy, row), ...reason, kind: row.kind };
      show(<TimesDrawer title={titleOf(row, reasonOf(row))} chosen={chosen} />);
    },
  });
  return (
    <>
      <SelectionForm list={list} />
      <ListPanel
        source={stopReport.list}
        list={list}
        exportRoute={stopReport.export}
        totals={totals}
        cells={{
          reason: reasonOf,
          shiftName: (row) => row.shiftName || t('oee.noShift'),
          hours: (row) => row.hours.toFixed(2),
          share: (row) => (
            <span className="stop-share">
              <span>
                <i style={{ width: `${(100 * row.lostMs) / largest}%` }} />
              </span>
              {formatRate(row.share)}
            </span>
          ),
        }}
        rowActions={(row) => [details(row)]}
        note={<GroupingChoice value={groupBy} among={stopGroupings} note={t('oee.stopsNote')} />}
        emptyHint={t('oee.noStops')}
      />
    </>
  );
}
