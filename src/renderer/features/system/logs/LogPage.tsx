import { ClearOutlined, DeleteOutlined } from '@ant-design/icons';
import { Descriptions } from 'antd';
import type { ReactNode } from 'react';
import type { ExportRoute } from '@shared/core/api/contracts';
import type { AnyListRoute, ReceivedRow } from '@shared/core/api/list';
import type { Area } from '@shared/core/i18n/messages';
import type { LogRemovals } from '@shared/system/logs';
import { command } from '@renderer/kit/actions/action';
import { Drawer } from '@renderer/kit/Drawer';
import { ListPage, type ListPageProps } from '@renderer/kit/list/ListPage';
import { useT } from '@renderer/state/i18n';

interface Props<R extends AnyListRoute> extends Pick<ListPageProps<R>, 'rowActions' | 'cells' | 'emptyHint'> {
  log: LogRemovals & { list: R; export: ExportRoute };
  idOf: (entry: ReceivedRow<R>) => number;
}

/** A log's list, with export, deleting the ticked entries, and clearing. */
export function LogPage<R extends AnyListRoute>({ log, idOf, ...list }: Props<R>) {
  const t = useT();
  const clearing = {
    icon: <ClearOutlined />,
    danger: true,
    confirm: t('operationLog.clearQuestion', { log: t(`${log.list.area}.title`) }),
    success: t('operationLog.cleared'),
  };
  const removal = (entries: ReceivedRow<R>[]) => ({
    icon: <DeleteOutlined />,
    danger: true,
    confirm: t('operationLog.deleteQuestion', { ticked: entries.length }),
    success: t('kit.deleted'),
  });
  return (
    <ListPage
      {...list}
      source={log.list}
      exportRoute={log.export}
      actions={[command(t('operationLog.clear'), log.clean, {}, clearing)]}
      bulkActions={(entries) => [command(t('action.remove'), log.remove, { ids: entries.map(idOf) }, removal(entries))]}
      note={t('operationLog.sixMonths')}
    />
  );
}

/** One log entry in full, by field. Empty fields are left out. */
export function EntryDrawer({ area, facts }: { area: Area; facts: Record<string, ReactNode> }) {
  const t = useT();
  const items = Object.entries(facts)
    .filter(([, value]) => value !== undefined && value !== null && value !== '')
    .map(([name, children]) => ({ key: name, label: t.field(area, name), children }));
  return (
    <Drawer title={t(`${area}.title`)}>
      <Descriptions
        bordered
        size="small"
        column={1}
        items={items}
        styles={{ label: { width: 140 }, content: { whiteSpace: 'pre-wrap', wordBreak: 'break-word' } }}
      />
    </Drawer>
  );
}
