import type { ReceivedRow } from '@shared/core/api/list';
import { oeeGroupings, oeeReport } from '@shared/production/oee';
import { choiceIn, useAddress } from '@renderer/kit/address';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { useList } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { useTotals } from '@renderer/kit/report/ReportPage';
import { useT } from '@renderer/state/i18n';
import { OeeDrawer } from './OeeDrawer';
import { GroupingChoice, narrowedTo, SelectionForm, titleOf } from './selection';

type Row = ReceivedRow<typeof oeeReport.list>;

const oneDecimal = (key: 'oee' | 'availability' | 'performance' | 'quality' | 'utilization') => (row: Row) =>
  row[key]?.toFixed(1) ?? '-';
const twoDecimals = (key: 'planned' | 'running' | 'unknown') => (row: Row) => row[key].toFixed(2);

const cells = {
  oee: (row: Row) => <strong>{oneDecimal('oee')(row)}</strong>,
  availability: oneDecimal('availability'),
  performance: oneDecimal('performance'),
  quality: oneDecimal('quality'),
  utilization: oneDecimal('utilization'),
  planned: twoDecimals('planned'),
  running: twoDecimals('running'),
  unknown: twoDecimals('unknown'),
};

export default function OeePage() {
  const t = useT();
  const { show } = usePage();
  const groupBy = choiceIn(useAddress().params, 'by', oeeGroupings) ?? 'machine';
  const list = useList(oeeReport.list, { fixed: { groupBy } });
  const totals = useTotals(oeeReport.totals, { ...list.filters, groupBy });
  const whole = { machineId: null, machineName: '', day: '', shiftName: '' };
  const ofTotal = {
    label: t('oee.ofTotal'),
    run: () => show(<OeeDrawer title={t('kit.totals')} chosen={narrowedTo(list.filters, 'machine', whole)} />),
  };
  const details = (row: Row) => ({
    label: t('oee.arithmetic'),
    run: () =>
      show(<OeeDrawer title={titleOf(row) || t('oee.noShift')} chosen={narrowedTo(list.filters, groupBy, row)} />),
  });
  return (
    <>
      <SelectionForm list={list} />
      <ListPanel
        source={oeeReport.list}
        list={list}
        exportRoute={oeeReport.export}
        totals={totals}
        cells={{ ...cells, shiftName: (row) => row.shiftName || t('oee.noShift') }}
        actions={[list.total > 1 && ofTotal]}
        rowActions={(row) => [details(row)]}
        note={<GroupingChoice value={groupBy} among={oeeGroupings} note={t('oee.note')} />}
        emptyHint={t('oee.empty')}
      />
    </>
  );
}
