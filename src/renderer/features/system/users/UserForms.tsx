import { Select, type SelectProps } from 'antd';
import { enabledStatuses } from '@shared/core/api/choices';
import type { Received, Sent } from '@shared/core/api/route';
import { password, userName } from '@shared/core/api/values';
import type { OrgNode } from '@shared/system/orgs';
import { longestCredential } from '@shared/system/other-backend';
import { sexes } from '@shared/system/profile';
import { users, type RoleChoice } from '@shared/system/users';
import { useOwnBackend } from '@renderer/api/backend';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { OrgTreeSelect } from './OrgTreeSelect';

function RoleSelect({ roles, ...rest }: SelectProps & { roles: readonly RoleChoice[] | undefined }) {
  const t = useT();
  const options = (roles ?? []).map(({ roleId, roleName, status }) => ({
    value: roleId,
    label: status === '1' ? t('user.disabledRole', { name: roleName }) : roleName,
  }));
  return <Select {...rest} mode="multiple" options={options} showSearch={{ optionFilterProp: 'label' }} />;
}

/** What can be granted depends on where the new user will be. */
function NewUserRoles({ deptId, ...rest }: SelectProps & { deptId?: number }) {
  const { data, isPending } = useRead(users.choices, { deptId }, { keepPrevious: true });
  return <RoleSelect {...rest} roles={data?.roles} loading={isPending} />;
}

/** Another backend would store longer credentials, and then refuse them at every sign-in. */
const short = { userName: userName.max(longestCredential), password: password.max(longestCredential) };
const addElsewhere = { ...users.add, input: users.add.input.extend(short) };
const resetElsewhere = {
  ...users.resetPassword,
  input: users.resetPassword.input.extend({ password: short.password }),
};

type CommonName = keyof Sent<typeof users.add> & keyof Sent<typeof users.edit>;

function useDetailFields() {
  const t = useT();
  const own = useOwnBackend();
  return (field: FieldBuilder<CommonName>, isSelf = false) => [
    field.text('phonenumber'),
    own && field.text('badge', { placeholder: t('user.badgeHint') }),
    field.text('email'),
    field.choice('sex', sexes),
    field.choice('status', enabledStatuses, { disabled: isSelf }),
    field.note('remark'),
  ];
}

export function AddUser({ deptId }: { deptId?: number }) {
  const t = useT();
  const own = useOwnBackend();
  const details = useDetailFields();
  return (
    <DialogForm
      route={own ? users.add : addElsewhere}
      title={t('kit.addTitle', { subject: t('user.title') })}
      initial={{ deptId, roleIds: [], sex: '2', status: '0' }}
      fields={(field, values) => [
        field.text('userName'),
        field.text('nickName'),
        field.password('password'),
        field.custom('deptId', <OrgTreeSelect />),
        field.custom('roleIds', <NewUserRoles deptId={values.deptId} />, { wide: true }),
        ...details(field),
      ]}
      success={() => t('kit.added')}
    />
  );
}

interface EditProps {
  fetched: Received<typeof users.get>;
  /** For an account that registered itself: saving enables it. */
  approving?: boolean;
}

export function EditUser({ fetched: { data: user, roles, roleIds, postIds }, approving }: EditProps) {
  const t = useT();
  const own = useOwnBackend();
  const details = useDetailFields();
  const isSelf = useAccount().user.userId === user.userId;
  // Another backend may leave the organization out.
  const dept = user.dept as typeof user.dept | null;
  const saved: OrgNode | undefined = dept ? { id: dept.deptId, label: dept.deptName } : undefined;

  // Another backend clears the posts that an edit leaves out, and stores any password that comes with it as it is.
  const sentBack = { ...user, postIds, password: '' };
  const sex = sexes.values.find((value) => value === user.sex);
  return (
    <DialogForm
      route={users.edit}
      title={approving ? t('user.approveTitle') : t('kit.editTitle', { subject: t('user.title') })}
      lead={approving && t('user.approveLead')}
      okText={approving ? t('user.approve') : undefined}
      initial={{ ...sentBack, sex, roleIds: roleIds ?? [], status: approving ? '0' : user.status }}
      fields={(field) => [
        field.text('userName', { disabled: !own }),
        field.text('nickName'),
        field.custom('deptId', <OrgTreeSelect saved={saved} />),
        field.custom('roleIds', <RoleSelect roles={roles} />),
        ...details(field, isSelf),
      ]}
      success={() => t('kit.edited')}
    />
  );
}

export function ResetPassword({ userId, name }: { userId: number; name: string }) {
  const t = useT();
  const own = useOwnBackend();
  return (
    <DialogForm
      compact
      route={own ? users.resetPassword : resetElsewhere}
      title={t('user.resetTitle', { name })}
      lead={own && t('user.resetLead')}
      initial={{ userId }}
      fields={(field) => [field.password('password', { label: t('profile.field.newPassword') })]}
      success={() => t('user.resetDone')}
    />
  );
}
