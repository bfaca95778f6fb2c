import { SaveOutlined, SettingOutlined } from '@ant-design/icons';
import { Alert, App, Empty, Flex } from 'antd';
import type { Received } from '@shared/core/api/route';
import { backups, lostBookings } from '@shared/system/backups';
import { megabyte } from '@shared/core/files';
import { submit, useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { QueueLabel, Views } from '@renderer/kit/Views';
import { useT } from '@renderer/state/i18n';
import { AccessReview, LostBookings } from './AfterRestore';
import { FolderInput } from './FolderInput';
import { useRestore } from './use-restore';

type State = NonNullable<Received<typeof backups.state>['sqlite']>;

function SettingsDialog({ folder, days }: State) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={backups.configure}
      title={t('backup.settings')}
      initial={{ folder, days }}
      fields={(field) => [
        field.custom('folder', <FolderInput />, { hint: t('backup.folderHint') }),
        field.number('days', { min: 1 }),
      ]}
    />
  );
}

function Backups({ state }: { state: State }) {
  const t = useT();
  const { show } = usePage();
  const { message } = App.useApp();
  const restoring = useRestore();
  const { folder, usualFolder, days } = state;
  const actions = [
    {
      label: t('action.backUp'),
      icon: <SaveOutlined />,
      primary: true,
      permission: backups.create.permission,
      run: () => submit(backups.create, {}).then(({ path }) => void message.success(t('backup.done', { file: path }))),
    },
    {
      label: t('backup.settings'),
      icon: <SettingOutlined />,
      permission: backups.configure.permission,
      run: () => show(<SettingsDialog {...state} />),
    },
    restoring?.(t('backup.fromFile'), t('backup.fromFileQuestion'), null),
  ];
  return (
    <Flex vertical gap={12}>
      <ActionButtons actions={actions} />
      <div>
        {t('backup.summary', { folder: folder || usualFolder, days })} {!restoring && t('backup.restoreElsewhere')}
      </div>
      {!state.offDisk && <Alert type="warning" showIcon title={t('backup.sameDisk')} />}
      <PagedTable<State['backups'][number]>
        columns={[
          { key: 'at', kind: 'time', width: 170, title: t('backup.field.at') },
          { key: 'size', kind: 'number', width: 100, title: t('backup.field.size') },
          { key: 'path', kind: 'text', width: 600, title: t('backup.field.path') },
        ]}
        rows={state.backups.map((backup) => ({ ...backup, id: backup.path, size: Math.ceil(backup.size / megabyte) }))}
        rowActions={
          restoring && (({ name, at }) => [restoring(t('action.restore'), t('backup.restoreQuestion', { at }), name)])
        }
        empty={<Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('backup.empty')} />}
      />
    </Flex>
  );
}

export default function BackupsPage() {
  const t = useT();
  const query = useRead(backups.state, {});
  const restore = query.data?.lastRestore;
  const files = (
    <Panel>
      <Loaded query={query}>
        {({ sqlite }) => (
          <Flex vertical gap={12}>
            {restore?.review && <AccessReview review={restore.review} />}
            {sqlite ? <Backups state={sqlite} /> : <Alert type="info" showIcon title={t('backup.error.postgres')} />}
          </Flex>
        )}
      </Loaded>
    </Panel>
  );
  if (!restore) return files;
  return (
    <Views
      views={[
        { name: 'backups', label: t('backup.title'), content: files },
        { name: 'lost', label: <QueueLabel source={lostBookings.list} />, content: <LostBookings restore={restore} /> },
      ]}
    />
  );
}
