import { callRules, calls, callStatuses } from '@shared/production/calls';
import { call } from '@renderer/api/call';
import { useRead } from '@renderer/api/queries';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { usePage } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { useCallActions } from './call-actions';
import { RulesDialog } from './RulesDialog';

export default function CallsPage() {
  const t = useT();
  const { show } = usePage();
  const { searched, ready } = useColumns(calls.list);
  const list = useList(calls.list);
  const { data: figures } = useRead(calls.figures, list.selection, { keepPrevious: true, quiet: true });
  const rowActions = useCallActions();
  const configure = {
    label: t('call.field.rules'),
    permission: callRules.get.permission,
    run: async () => show(<RulesDialog {...await call(callRules.get, {})} />),
  };

  return (
    <>
      {ready && <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters} />}
      <ListPanel
        source={calls.list}
        list={list}
        exportRoute={calls.export}
        actions={[configure]}
        rowActions={rowActions}
        emptyHint={t('call.empty')}
        note={
          !!figures?.count &&
          t('call.figures', {
            total: figures.count,
            escalated: figures.escalated,
            answer: figures.minutesToAnswer ?? '-',
            resolve: figures.minutesToResolve ?? '-',
          })
        }
        cells={{
          status: ({ status, escalatedAt }) => (
            <>
              <StatusTag choices={callStatuses} value={status} />
              {escalatedAt && (
                <div className="muted" title={escalatedAt}>
                  <small>{t('call.escalated')}</small>
                </div>
              )}
            </>
          ),
        }}
      />
    </>
  );
}
