import { PlusOutlined } from '@ant-design/icons';
import { enabledStatuses } from '@shared/core/api/choices';
import { administratorRole } from '@shared/core/permissions';
import { roles } from '@shared/system/roles';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { SwitchCell } from '@renderer/kit/cells/SwitchCell';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useBackend } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { MembersDrawer } from './MembersDrawer';
import { RoleForm, ScopeForm, loadMenus, loadOrgs, type Role } from './role-forms';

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
    const removal = {
      danger: true,
      confirm: t('kit.deleteQuestion', { name: role.roleName }),
      success: t('kit.deleted'),
    };
    return [
      { label: t('action.edit'), permission: roles.edit.permission, run: () => openForm(role) },
      members,
      {
        label: t('role.field.dataScope'),
        permission: roles.changeScope.permission,
        run: async () => show(<ScopeForm role={role} orgs={await loadOrgs(role)} />),
      },
      { label: t('role.copy'), permission: roles.add.permission, run: () => openForm(role, true) },
      command(t('action.remove'), roles.remove, { ids: [role.roleId] }, removal),
    ];
  }

  const status = (role: Role) =>
    isFixed(role) ? (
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
      actions={[
        {
          label: t('action.add'),
          icon: <PlusOutlined />,
          primary: true,
          permission: roles.add.permission,
          run: () => openForm(),
        },
      ]}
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
