import { SyncOutlined } from '@ant-design/icons';
import { useNavigate } from 'react-router-dom';
import { enabledStatuses } from '@shared/core/api/choices';
import { dictionaries } from '@shared/system/dictionaries';
import { command } from '@renderer/kit/actions/action';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { useT } from '@renderer/state/i18n';
import { nameFields } from './name-fields';

export default function DictionariesPage() {
  const t = useT();
  const navigate = useNavigate();
  const fields: ResourceFields<typeof dictionaries> = (t) => (field) => [
    ...nameFields(dictionaries.add, 'dictName', field, t),
    field.text('dictType', { hint: t('dictionary.typeHint') }),
    field.choice('status', enabledStatuses),
    field.note('remark'),
  ];

  return (
    <ResourcePage
      resource={dictionaries}
      fields={fields}
      initial={{ status: '0' }}
      nameOf={({ dictName }) => dictName}
      actions={[command(t('dictionary.clearCache'), dictionaries.clearCache, {}, { icon: <SyncOutlined /> })]}
      rowActions={({ dictId }) => [
        { label: t('dictionary.entries'), run: () => navigate(`/dict/type/data/${dictId}`) },
      ]}
      note={t('dictionary.note')}
    />
  );
}
