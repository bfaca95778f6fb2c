import { useParams } from 'react-router-dom';
import { enabledStatuses } from '@shared/core/api/choices';
import type { Received } from '@shared/core/api/route';
import { defaultMarks, dictionaries, dictionaryData, tagStyles } from '@shared/system/dictionaries';
import { useRead } from '@renderer/api/queries';
import { DictionaryTag } from '@renderer/kit/list/Cell';
import { ResourcePage, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { Loaded, Failure } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { nameFields } from './name-fields';
import './settings.css';

function Entries({ dictName, dictType, status }: Received<typeof dictionaries.get>) {
  const t = useT();
  const fields: ResourceFields<typeof dictionaryData> = (t) => (field) => [
    ...nameFields(dictionaryData.add, 'dictLabel', field, t),
    field.text('dictValue', { hint: t('dictionaryEntry.valueHint') }),
    field.number('dictSort'),
    field.choice('listClass', tagStyles),
    field.choice('isDefault', defaultMarks, { hint: t('dictionaryEntry.defaultHint') }),
    field.choice('status', enabledStatuses),
    field.note('remark'),
  ];

  return (
    <>
      <Panel className="settings-subject">
        <h2>{dictName}</h2>
        <code>{dictType}</code>
        {status === '1' && <span className="muted">{t('dictionaryEntry.disabled')}</span>}
      </Panel>
      <ResourcePage
        resource={dictionaryData}
        fields={fields}
        fixed={{ dictType }}
        initial={{ dictType, dictSort: 0, listClass: 'default', isDefault: 'N', status: '0' }}
        nameOf={({ dictLabel }) => dictLabel}
        cells={{ dictLabel: ({ dictLabel, listClass }) => <DictionaryTag label={dictLabel} listClass={listClass} /> }}
        emptyHint={t('dictionaryEntry.empty')}
      />
    </>
  );
}

export default function DictionaryDataPage() {
  const t = useT();
  const { dictId } = useParams();
  // Reading the one type by its id would take a permission that opening this page does not.
  const query = useRead(dictionaries.all, {}, { quiet: true });
  return (
    <Loaded query={query}>
      {(types) => {
        const type = types.find((candidate) => String(candidate.dictId) === dictId);
        return type ? (
          <Entries {...type} />
        ) : (
          <Failure message={t('common.error.notFound')} onRetry={() => query.refetch()} />
        );
      }}
    </Loaded>
  );
}
