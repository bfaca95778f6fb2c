import { PrinterOutlined } from '@ant-design/icons';
import { records } from '@shared/crib/records';
import { gauges } from '@shared/stock/gauges';
import { useRead } from '@renderer/api/queries';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useLinked } from '@renderer/kit/use-linked';
import { Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { GaugesView } from '@renderer/features/stock/gauges/GaugesView';
import { ToolLabels } from '@renderer/features/stock/ledger/ToolLabels';
import { placeNameCell } from '@renderer/features/stock/ledger/PlaceName';
import { RecordDrawer, ToolLink } from './drawer-links';
import { useRecordActions } from './record-actions';

function RecordsView() {
  const t = useT();
  const { show } = usePage();
  useLinked('tool', (code) => show(<RecordDrawer code={code} />));
  return (
    <ListPage
      source={records.list}
      exportRoute={records.export}
      bulkActions={(tools) => [
        { label: t('record.printLabels'), icon: <PrinterOutlined />, run: () => show(<ToolLabels tools={tools} />) },
      ]}
      rowActions={useRecordActions()}
      cells={{
        code: ({ code }) => <ToolLink code={code} />,
        placeName: placeNameCell,
      }}
      note={t('record.hint')}
      emptyHint={t('record.empty')}
    />
  );
}

/** The second view shows only in a factory that has gauges. */
export default function RecordsPage() {
  const t = useT();
  const listed = useRead(gauges.list, { pageSize: 1 }, { enabled: useCan()(gauges.list), quiet: true });
  if (listed.isLoading) return null;
  if (!listed.data?.total) return <RecordsView />;
  return (
    <Views
      views={[
        { name: 'records', label: t('menu.records'), content: <RecordsView /> },
        { name: 'gauges', label: t('gauge.title'), content: <GaugesView /> },
      ]}
    />
  );
}
