import { useNavigate } from 'react-router-dom';
import { definitions } from '@shared/system/tables';
import { LayoutDialog } from '@renderer/kit/list/columns/LayoutEditor';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';

export default function TablesPage() {
  const t = useT();
  const navigate = useNavigate();
  const { show } = usePage();
  const { permission } = definitions.edit;
  return (
    <ListPage
      source={definitions.list}
      exportRoute={definitions.export}
      note={t('table.note')}
      rowActions={({ tableId }) => [
        { label: t('action.edit'), permission, run: () => navigate(`/gen/edit/${tableId}`) },
        {
          label: t('table.defaultColumns'),
          permission,
          run: () => show(<LayoutDialog tableId={tableId} view="default" />),
        },
      ]}
    />
  );
}
