import { IdcardOutlined } from '@ant-design/icons';
import { Checkbox } from 'antd';
import { enabledStatuses } from '@shared/core/api/choices';
import type { ReceivedRow } from '@shared/core/api/list';
import { badges } from '@shared/system/badges';
import { pins } from '@shared/system/pairing';
import { userImport, users } from '@shared/system/users';
import { isOffered } from '@shared/system/withheld';
import { call } from '@renderer/api/call';
import { useRead } from '@renderer/api/queries';
import { addAction, command, removeAction } from '@renderer/kit/actions/action';
import { useAddress } from '@renderer/kit/address';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { useImportAction } from '@renderer/kit/list/ImportDialog';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useAccount } from '@renderer/state/account';
import { useBackend } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { PinDialog } from '../pairing/PinDialog';
import { IssueBadges } from './IssueBadges';
import { LeaverDialog, useInHand } from './leaving';
import { OrgFilter, useOrgId } from './org-tree';
import { useTickedRegistrations } from './registrations';
import { AddUser, EditUser, ResetPassword, ImportUsers } from './UserForms';
import './users.css';

type User = ReceivedRow<typeof users.list>;

const nameOf = (user: User) => user.nickName || user.userName;

function Status({ user }: { user: User }) {
  const t = useT();
  const { show } = usePage();
  const inHand = useInHand();
  const { userId, status, pending } = user;

  async function askAboutThings(turningOn: boolean) {
    if (turningOn || !inHand || !(await inHand.holdsAny(userId))) return false;
    show(<LeaverDialog userId={userId} name={nameOf(user)} inHand={inHand} />);
    return true;
  }

  const isSelf = useAccount().user.userId === userId;
  if (pending) return <ColourTag colour="orange">{t('user.field.pending')}</ColourTag>;
  if (isSelf || !isOffered(user, users.changeStatus)) return <StatusTag choices={enabledStatuses} value={status} />;
  return (
    <SwitchCell
      label={nameOf(user)}
      value={status}
      route={users.changeStatus}
      input={(next) => ({ userId, status: next })}
      intercept={askAboutThings}
      confirm={(on) => (on ? undefined : t('user.disableQuestion', { name: nameOf(user) }))}
    />
  );
}

export default function UsersPage() {
  const t = useT();
  const findsPending = useBackend().takes(users.list, 'pending');
  const { show } = usePage();
  const importing = useImportAction();
  const ofTicked = useTickedRegistrations();
  const inHand = useInHand();
  const me = useAccount().user;
  // The list takes both from the address, as it does its other filters.
  const { params, change } = useAddress();
  const deptId = useOrgId(params.get('deptId'));
  const onlyPending = params.get('pending') === 'true';
  const waiting = useRead(users.list, { pending: true, pageSize: 1 }, { enabled: findsPending }).data?.total ?? 0;

  async function edit({ userId, pending }: User) {
    show(<EditUser fetched={await call(users.get, { id: userId })} approving={pending} />);
  }

  function rowActions(user: User) {
    const { userId, version } = user;
    const name = nameOf(user);
    const isOther = userId !== me.userId;
    return [
      isOffered(user, users.edit) && {
        label: t(user.pending ? 'user.approve' : 'action.edit'),
        permission: users.edit.permission,
        run: () => edit(user),
      },
      inHand &&
        user.status === '1' &&
        !user.pending &&
        isOffered(user, users.changeStatus) && {
          label: t('user.field.inHand'),
          run: () => show(<LeaverDialog disabled userId={userId} name={name} inHand={inHand} />),
        },
      isOther &&
        isOffered(user, users.resetPassword) && {
          label: t('action.resetPwd'),
          permission: users.resetPassword.permission,
          run: () => show(<ResetPassword userId={userId} name={name} />),
        },
      isOffered(user, pins.reset) && {
        label: t('device.setPin'),
        permission: pins.reset,
        run: () => show(<PinDialog userId={userId} name={name} />),
      },
      isOffered(user, badges.issue) && {
        label: t('badge.newBadge'),
        permission: badges.issue,
        run: () => show(<IssueBadges person={{ userId, name }} />),
      },
      isOther &&
        isOffered(user, users.remove) &&
        (user.pending
          ? command(
              t('user.turnDown'),
              users.turnDown,
              { userId, version },
              { danger: true, confirm: t('kit.deleteQuestion', { name }), success: t('kit.deleted') },
            )
          : removeAction(t, users.remove, userId, name)),
    ];
  }

  return (
    <div className="users-page">
      <OrgFilter value={deptId} onChange={(id) => change({ deptId: id })} />
      <div className="users-list">
        <ListPage
          source={users.list}
          shownApart={['deptId', 'pending']}
          exportRoute={users.export}
          actions={[
            addAction(t, users.add, () => show(<AddUser deptId={deptId} />)),
            importing(userImport, { dialog: <ImportUsers /> }),
            {
              label: t('badge.title'),
              icon: <IdcardOutlined />,
              permission: badges.issue,
              run: () => show(<IssueBadges deptId={deptId} />),
            },
          ]}
          note={
            (waiting > 0 || onlyPending) && (
              <Checkbox
                checked={onlyPending}
                onChange={({ target }) => change({ pending: target.checked || undefined, deptId: undefined })}
              >
                {t('user.onlyPending', { total: waiting })}
              </Checkbox>
            )
          }
          cells={{
            nickName: ({ userId, nickName }) => (
              <RecordLink kind="person" id={userId}>
                {nickName}
              </RecordLink>
            ),
            deptName: ({ dept }) => <span title={dept?.deptName}>{dept?.deptName ?? '-'}</span>,
            status: (user) => <Status user={user} />,
          }}
          rowActions={rowActions}
          bulkActions={onlyPending ? ofTicked : undefined}
          emptyHint={t(onlyPending ? 'user.nonePending' : 'user.empty')}
        />
      </div>
    </div>
  );
}
