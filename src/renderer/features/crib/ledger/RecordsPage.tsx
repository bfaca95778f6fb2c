import { PrinterOutlined } from '@ant-design/icons';
import { records } from '@shared/crib/records';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { ToolLabels } from '@renderer/features/stock/ledger/ToolLabels';
import { ToolLink } from './drawer-links';
import { useRecordActions } from './record-actions';

export default function RecordsPage() {
  const t = useT();
  const { show } = usePage();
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
        productName: ({ productId, productName }) => (
          <PageLink to="ledger" filters={{ productId }}>
            {productName}
          </PageLink>
        ),
      }}
      note={t('record.hint')}
      emptyHint={t('record.empty')}
    />
  );
}
