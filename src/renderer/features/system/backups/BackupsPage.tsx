import { CheckOutlined, SaveOutlined, SettingOutlined, UndoOutlined } from '@ant-design/icons';
import { Alert, App, Button, Empty, Flex, Input, Space, type InputProps } from 'antd';
import type { ReceivedRow } from '@shared/core/api/list';
import type { Received } from '@shared/core/api/route';
import { megabyte } from '@shared/core/files';
import { backups, lostBookings, reviewedKinds } from '@shared/system/backups';
import { submit, useRead } from '@renderer/api/queries';
import { host } from '@renderer/host/current';
import type { Action } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPage } from '@renderer/kit/list/ListPage';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { Signature } from '@renderer/kit/RecordLink';
import { QueueLabel, Views } from '@renderer/kit/Views';
import { useT } from '@renderer/state/i18n';
import { useWindowState } from '@renderer/state/window';

/** The desktop app, if the server runs inside it. */
const useHostingApp = () =>
  useWindowState((state) => state.desktop?.connection?.kind) === 'remote' ? null : host.desktop;

/** Makes the button that restores a backup by its name, or with null a file of the user's choice. */
function useRestore() {
  const t = useT();
  const { message } = App.useApp();
  const desktop = useHostingApp();
  if (!desktop) return undefined;
  return (label: string, confirm: string, name: string | null): Action => ({
    label,
    confirm,
    danger: true,
    permission: 'system:backup:restore',
    async run() {
      // On success the app reloads its windows.
      const outcome = await desktop.restoreBackup(name);
      if (outcome !== 'cancelled' && !outcome.ok) message.error(t(outcome.failure.key, outcome.failure.params));
    },
  });
}

type FolderInputProps = Omit<InputProps, 'onChange'> & { onChange?: (folder: string) => void };

/** A folder on the server. It can be browsed for only when this PC is the server. */
function FolderInput({ onChange, ...input }: FolderInputProps) {
  const t = useT();
  const desktop = useHostingApp();
  const choose = () => desktop?.chooseFolder().then((folder) => folder && onChange?.(folder));
  return (
    <Space.Compact block>
      <Input {...input} autoComplete="off" onChange={({ target }) => onChange?.(target.value)} />
      {desktop && <Button onClick={choose}>{t('backup.chooseFolder')}</Button>}
    </Space.Compact>
  );
}

type Restore = NonNullable<Received<typeof backups.state>['lastRestore']>;

/** Who has access again because the backup had them. It stays until someone confirms the review. */
function AccessReview({ review }: { review: NonNullable<Restore['review']> }) {
  const t = useT();
  const done = {
    label: t('backup.review.done'),
    icon: <CheckOutlined />,
    permission: backups.reviewed.permission,
    run: () => submit(backups.reviewed, {}),
  };
  const description = (
    <Flex vertical gap={8}>
      {t('backup.review.steps')}
      <div style={{ maxHeight: 132, overflowY: 'auto' }} tabIndex={0}>
        {reviewedKinds
          .filter((kind) => review[kind].length > 0)
          .map((kind) => (
            <div key={kind}>{t(`backup.review.${kind}`, { names: review[kind].join(t('common.separator')) })}</div>
          ))}
      </div>
      <ActionButtons actions={[done]} />
    </Flex>
  );
  return <Alert type="warning" showIcon title={t('backup.review.title')} description={description} />;
}

/** People copy from this list, so its texts wrap instead of being cut off. */
const wrappedCells = Object.fromEntries(
  (['happenedAt', 'what', 'subject', 'details', 'fromName', 'toName'] as const).map((key) => [
    key,
    (row: ReceivedRow<typeof lostBookings.list>) => <div style={{ whiteSpace: 'normal' }}>{row[key] || '-'}</div>,
  ]),
);

function LostBookings({ restore: { at, backupAt, bookingsListed } }: { restore: Restore }) {
  const t = useT();
  const times = { at: at.slice(0, -3), backupAt: backupAt.slice(0, -3) };
  return (
    <ListPage
      source={lostBookings.list}
      exportRoute={lostBookings.export}
      note={t(bookingsListed ? 'backup.lost.note' : 'backup.lost.partial', times)}
      emptyHint={t(bookingsListed ? 'backup.lost.none' : 'backup.lost.unknown', times)}
      cells={{
        ...wrappedCells,
        personName: ({ personName }) => (
          <div style={{ whiteSpace: 'normal' }}>{personName ? <Signature name={personName} /> : '-'}</div>
        ),
      }}
      bulkActions={(rows) =>
        [true, false].map((entered) => ({
          label: t(entered ? 'backup.lost.tick' : 'backup.lost.untick'),
          icon: entered ? <CheckOutlined /> : <UndoOutlined />,
          permission: lostBookings.tick.permission,
          run: () => submit(lostBookings.tick, { ids: rows.map(({ id }) => id), entered }),
        }))
      }
    />
  );
}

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
