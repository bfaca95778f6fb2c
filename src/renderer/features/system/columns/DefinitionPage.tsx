import { Alert, Button, Flex } from 'antd';
import { useParams } from 'react-router-dom';
import { definitions } from '@shared/system/tables';
import { submit, useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { LayoutDialog } from '@renderer/kit/list/columns/LayoutDialog';
import { useDraft } from '@renderer/kit/list/columns/use-draft';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { DefinitionRows } from './DefinitionRows';
import './tables.css';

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
