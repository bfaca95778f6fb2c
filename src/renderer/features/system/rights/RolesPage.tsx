import { Empty, Flex, Input, Tabs } from 'antd';
import { useState, type Key } from 'react';
import { enabledStatuses } from '@shared/core/api/choices';
import { administratorRole } from '@shared/core/permissions';
import { roles } from '@shared/system/roles';
import { isOffered } from '@shared/system/withheld';
import { addAction, command, editAction, removeAction, type MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { Drawer } from '@renderer/kit/Drawer';
import { DataTable } from '@renderer/kit/list/DataTable';
import { ExportButton } from '@renderer/kit/list/ExportButton';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Pager } from '@renderer/kit/list/Pager';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { Failure } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useBackend } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { loadMenus, loadOrgs, RoleForm, ScopeForm, type Role } from './role-forms';
import './rights.css';

/** Those who hold the role, to remove; or those who do not, to add. */
function People({ role: { roleId, roleName }, holding }: { role: Role; holding: boolean }) {
  const t = useT();
  const can = useCan();
  const source = holding ? roles.members : roles.candidates;
  const { shown } = useColumns(source);
  const list = useList(source, { fixed: { roleId } });
  const [ticked, setTicked] = useState<Key[]>([]);
  const { query, rows } = list;
  const offered = rows.filter((person) => isOffered(person, roles.addMembers)).map(({ userId }) => userId);
  const userIds = offered.filter((id) => ticked.includes(id));

  const removal = (ids: number[], label: string, confirm: string) =>
    command(
      label,
      roles.removeMembers,
      { roleId, userIds: ids },
      { danger: true, confirm, success: t('role.removed') },
    );
  const addition = (ids: number[], label: string) =>
    command(label, roles.addMembers, { roleId, userIds: ids }, { success: t('kit.added') });
  const bulk = holding
    ? removal(userIds, t('role.removeTicked'), t('role.removeManyQuestion', { total: userIds.length, role: roleName }))
    : { ...addition(userIds, t('role.addTicked')), primary: true };
  const nobody = list.filters.keyword ? 'kit.noMatch' : holding ? 'role.noMembers' : 'role.noCandidates';

  return (
    <div>
      <Flex className="role-members-tools" gap={8} wrap>
        <Input.Search
          allowClear
          maxLength={100}
          aria-label={t('role.findPeople')}
          placeholder={t('role.findPeople')}
          onSearch={(keyword) => list.setFilters({ keyword })}
        />
        <ActionButtons actions={[{ ...bulk, disabled: userIds.length === 0 }]} />
        {holding && <ExportButton route={roles.exportMembers} selection={list.selection} />}
      </Flex>
      <DataTable
        columns={shown}
        rows={rows}
        rowKey="userId"
        cells={{
          nickName: ({ userId, nickName }) => (
            <RecordLink kind="person" id={userId}>
              {nickName}
            </RecordLink>
          ),
        }}
        selection={can(roles.addMembers) ? { keys: userIds, onChange: setTicked } : undefined}
        rowActions={({ userId, nickName }) => [
          offered.includes(userId) &&
            (holding
              ? removal([userId], t('role.remove'), t('role.removeQuestion', { name: nickName, role: roleName }))
              : addition([userId], t('role.add'))),
        ]}
        loading={!query.error && (query.isPending || query.isPlaceholderData)}
        empty={
          query.error ? (
            <Failure message={query.error.message} onRetry={() => query.refetch()} />
          ) : (
            !query.isPending && <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t(nobody)} />
          )
        }
      />
      <Pager total={list.total} pageNum={list.pageNum} pageSize={list.pageSize} onChange={list.setPage} />
    </div>
  );
}

function MembersDrawer({ role }: { role: Role }) {
  const t = useT();
  const can = useCan();
  const members = { key: 'members', label: t('role.members'), children: <People role={role} holding /> };
  const others = { key: 'others', label: t('role.addPeople'), children: <People role={role} holding={false} /> };
  return (
    <Drawer size={720} title={t('role.membersTitle', { name: role.roleName })} styles={{ body: { paddingTop: 4 } }}>
      <Tabs destroyOnHidden items={can(roles.addMembers) ? [members, others] : [members]} />
    </Drawer>
  );
}

const isFixed = (role: Role) => role.admin || role.roleKey === administratorRole;

export default function RolesPage() {
  const t = useT();
  const savesScope = useBackend().takes(roles.add, 'dataScope');
  const { show } = usePage();

  async function openForm(role?: Role, copying?: boolean) {
    const [granted, orgs] = await Promise.all([loadMenus(role), savesScope ? loadOrgs(role) : undefined]);
    show(<RoleForm role={role} copying={copying} granted={granted} orgs={orgs} />);
  }

  function rowActions(role: Role): MaybeAction[] {
    const members = {
      label: t('role.members'),
      permission: roles.members,
      run: () => show(<MembersDrawer role={role} />),
    };
    if (isFixed(role)) return [members];
    return [
      isOffered(role, roles.edit) && editAction(t, roles.edit, () => openForm(role)),
      members,
      isOffered(role, roles.changeScope) && {
        label: t('role.field.dataScope'),
        permission: roles.changeScope.permission,
        run: async () => show(<ScopeForm role={role} orgs={await loadOrgs(role)} />),
      },
      isOffered(role, roles.add) && {
        label: t('role.copy'),
        permission: roles.add.permission,
        run: () => openForm(role, true),
      },
      isOffered(role, roles.remove) && removeAction(t, roles.remove, role.roleId, role.roleName),
    ];
  }

  const status = (role: Role) =>
    isFixed(role) || !isOffered(role, roles.changeStatus) ? (
      <StatusTag choices={enabledStatuses} value={role.status ?? '0'} />
    ) : (
      <SwitchCell
        label={role.roleName}
        value={role.status}
        route={roles.changeStatus}
        input={(next) => ({ roleId: role.roleId, status: next })}
        confirm={(on) => (on ? undefined : t('role.disableQuestion', { name: role.roleName }))}
      />
    );

  return (
    <ListPage
      source={roles.list}
      exportRoute={roles.export}
      actions={[addAction(t, roles.add, () => openForm())]}
      rowActions={rowActions}
      cells={{
        status,
        companyName: ({ companyName }) =>
          companyName ? (
            <span title={companyName}>{companyName}</span>
          ) : (
            <span className="muted">{t('role.shared')}</span>
          ),
      }}
    />
  );
}
