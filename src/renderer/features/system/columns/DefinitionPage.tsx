import { Alert, Button, Checkbox, Flex, Input, Select } from 'antd';
import { useParams } from 'react-router-dom';
import type { FieldErrors } from '@shared/core/api/check-input';
import type { Received } from '@shared/core/api/route';
import { languages } from '@shared/core/i18n/languages';
import { session } from '@shared/system/session';
import { definitions, labelFields, maxLabelLength } from '@shared/system/tables';
import { submit, useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { LayoutDialog } from '@renderer/kit/list/columns/LayoutEditor';
import { useDraft } from '@renderer/kit/list/columns/use-draft';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { useLanguage, useT } from '@renderer/state/i18n';
import './tables.css';

type Entry = Received<typeof definitions.get>['columns'][number];

interface Props {
  columns: Entry[];
  errors: FieldErrors;
  onChange: (columns: Entry[]) => void;
}

const uses = ['listed', 'searchable', 'exported'] as const;
const headers = ['key', ...Object.values(labelFields), ...uses, 'dictType'] as const;

function DefinitionRows({ columns, errors, onChange }: Props) {
  const t = useT();
  const ownLabel = labelFields[useLanguage((state) => state.language)];
  const dictionaries = (useRead(session.dictionaryTypes, {}).data ?? []).map(({ dictType, dictName, status }) => ({
    value: dictType,
    label: dictName,
    disabled: status !== '0',
  }));

  function row(column: Entry, index: number) {
    const change = (changes: Partial<Entry>) => onChange(columns.with(index, { ...column, ...changes }));
    const nameOf = (field: (typeof headers)[number]) =>
      t('table.settingOf', { column: column.builtIn[ownLabel], setting: t(`table.field.${field}`) });
    const statusOf = (field: string) => (errors[`columns.${index}.${field}`] ? 'error' : undefined);
    const allowed = { listed: !column.locked, searchable: column.canSearch, exported: column.canExport };
    return (
      <tr key={column.key}>
        <th scope="row">
          <code>{column.key}</code>
        </th>
        {languages.map((language) => {
          const field = labelFields[language];
          return (
            <td key={field}>
              <Input
                lang={language}
                aria-label={nameOf(field)}
                maxLength={maxLabelLength}
                placeholder={column.builtIn[field]}
                status={statusOf(field)}
                value={column[field]}
                onChange={({ target }) => change({ [field]: target.value })}
              />
            </td>
          );
        })}
        {uses.map((field) => (
          <td key={field} className="definition-use">
            <Checkbox
              aria-label={nameOf(field)}
              checked={column[field]}
              disabled={!allowed[field]}
              onChange={({ target }) => change({ [field]: target.checked })}
            />
            {field === 'listed' && column.listed && !column.shownByDefault && (
              <small className="muted">{t('table.hiddenByDefault')}</small>
            )}
          </td>
        ))}
        <td>
          {column.canHaveDictionary && (
            <Select
              allowClear
              showSearch={{ optionFilterProp: ['label', 'value'] }}
              aria-label={nameOf('dictType')}
              popupMatchSelectWidth={false}
              status={statusOf('dictType')}
              options={dictionaries}
              value={column.dictType || undefined}
              onChange={(dictType?: string) => change({ dictType: dictType ?? '' })}
            />
          )}
        </td>
      </tr>
    );
  }

  return (
    <div className="column-grid">
      <table>
        <thead>
          <tr>
            {headers.map((field) => (
              <th key={field}>{t(`table.field.${field}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>{columns.map(row)}</tbody>
      </table>
    </div>
  );
}

export default function DefinitionPage() {
  const tableId = Number(useParams().tableId);
  const t = useT();
  const { show } = usePage();
  const query = useRead(definitions.get, { tableId }, { quiet: true });
  const { value, changed, busy, failure, edit, discard, send } = useDraft(query);

  const actions = [
    { label: t('table.defaultColumns'), run: () => show(<LayoutDialog tableId={tableId} view="default" />) },
    {
      label: t('table.restore'),
      disabled: !query.data?.customized,
      confirm: t('table.restoreQuestion'),
      run: () => send(() => submit(definitions.reset, { tableId }, { quiet: true }), t('columns.wasReset')),
    },
    { label: t('table.discard'), disabled: !changed, confirm: t('kit.discardQuestion'), run: discard },
  ];

  return (
    <Loaded query={{ data: value, error: query.error, refetch: query.refetch }}>
      {(definition) => (
        <Panel
          className="definition"
          title={
            <>
              {query.data?.title} <code className="muted">{definition.tableName}</code>
            </>
          }
          extra={
            <Flex gap={8} wrap>
              <ActionButtons actions={actions} />
              <Button
                type="primary"
                disabled={!changed}
                loading={busy}
                onClick={() => send(() => submit(definitions.edit, definition, { quiet: true }), t('kit.edited'))}
              >
                {t('columns.save')}
              </Button>
            </Flex>
          }
        >
          <Flex vertical gap={12}>
            {failure && <Alert type="error" showIcon title={failure.message} />}
            <DefinitionRows
              columns={definition.columns}
              errors={failure?.fields ?? {}}
              onChange={(columns) => edit({ ...definition, columns })}
            />
            <span className="muted">{t('table.hint')}</span>
          </Flex>
        </Panel>
      )}
    </Loaded>
  );
}
