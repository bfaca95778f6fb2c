import { Form, Input, Select, type SelectProps } from 'antd';
import { useId, useState } from 'react';
import { enabledStatuses } from '@shared/core/api/choices';
import type { OptionsRoute } from '@shared/core/api/options';
import type { Received, Sent } from '@shared/core/api/route';
import type { OrgNode } from '@shared/system/orgs';
import { sexes } from '@shared/system/profile';
import { userImport, users, type RoleChoice } from '@shared/system/users';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { byWords } from '@renderer/kit/inputs/ChoiceSelect';
import { ImportDialog } from '@renderer/kit/list/ImportDialog';
import { useExtensions } from '@renderer/kit/module';
import { useAccount, useCan } from '@renderer/state/account';
import { useBackend } from '@renderer/state/backend';
import { useT } from '@renderer/state/i18n';
import { useInHand } from './leaving';
import { OrgTreeSelect } from './org-tree';

function RoleSelect({ roles, ...rest }: SelectProps & { roles: readonly RoleChoice[] | undefined }) {
  const t = useT();
  const options = (roles ?? []).map(({ roleId, roleName, status }) => ({
    value: roleId,
    label: status === '1' ? t('user.disabledRole', { name: roleName }) : roleName,
  }));
  return <Select {...rest} mode="multiple" options={options} showSearch={byWords} />;
}

/** What can be granted depends on where the new user will be. */
export function NewUserRoles({ deptId, ...rest }: SelectProps & { deptId?: number }) {
  const { data, isPending } = useRead(users.choices, { deptId }, { keepPrevious: true });
  return <RoleSelect {...rest} roles={data?.roles} loading={isPending} />;
}

type CommonName = keyof Sent<typeof users.add> & keyof Sent<typeof users.edit>;

function useDetailFields() {
  const t = useT();
  return (field: FieldBuilder<CommonName>, isSelf = false) => [
    field.text('phonenumber'),
    field.text('badge', { placeholder: t('user.badgeHint') }),
    field.text('email'),
    field.choice('sex', sexes),
    field.choice('status', enabledStatuses, { disabled: isSelf }),
    field.note('remark'),
  ];
}

declare module '@renderer/kit/module' {
  interface Extensions {
    /** The suppliers that a new user may belong to. */
    userSuppliers: OptionsRoute;
  }
}

export function AddUser({ deptId }: { deptId?: number }) {
  const t = useT();
  const [suppliers] = useExtensions('userSuppliers') ?? [];
  const offersSupplier = useCan()('cutter:portal:list') && suppliers;
  const details = useDetailFields();
  return (
    <DialogForm
      route={users.add}
      title={t('kit.addTitle', { subject: t('user.title') })}
      initial={{ deptId, roleIds: [], sex: '2', status: '0' }}
      toInput={(values) => (values.supplierId ? { ...values, roleIds: [] } : values)}
      fields={(field, values) => [
        field.text('userName'),
        field.text('nickName'),
        field.password('password'),
        field.custom('deptId', <OrgTreeSelect />),
        !values.supplierId && field.custom('roleIds', <NewUserRoles deptId={values.deptId} />, { wide: true }),
        offersSupplier && field.picker('supplierId', offersSupplier, { wide: true, hint: t('user.supplierHint') }),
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

export function EditUser({ fetched: { data: user, roles, roleIds }, approving }: EditProps) {
  const t = useT();
  const renames = useBackend().takes(users.edit, 'userName');
  const details = useDetailFields();
  const inHand = useInHand();
  const isSelf = useAccount().user.userId === user.userId;
  const dept = user.dept as typeof user.dept | null;
  const saved: OrgNode | undefined = dept ? { id: dept.deptId, label: dept.deptName } : undefined;
  const sex = sexes.values.find((value) => value === user.sex);
  return (
    <DialogForm
      route={users.edit}
      title={approving ? t('user.approveTitle') : t('kit.editTitle', { subject: t('user.title') })}
      lead={approving && t('user.approveLead')}
      okText={approving ? t('user.approve') : undefined}
      initial={{ ...user, sex, roleIds: roleIds ?? [], status: approving ? '0' : user.status }}
      toInput={(values) => (values.status === '1' ? values : { ...values, inHand: undefined })}
      fields={(field, { status }) => [
        field.text('userName', { disabled: !renames }),
        field.text('nickName'),
        field.custom('deptId', <OrgTreeSelect saved={saved} />),
        !user.supplierId && field.custom('roleIds', <RoleSelect roles={roles} />),
        ...details(field, isSelf),
        inHand &&
          status === '1' &&
          field.custom('inHand', <inHand.Choices userId={user.userId} />, { label: '', wide: true }),
      ]}
      success={() => t('kit.edited')}
    />
  );
}

export function ResetPassword({ userId, name }: { userId: number; name: string }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={users.resetPassword}
      title={t('user.resetTitle', { name })}
      lead={t('user.resetLead')}
      initial={{ userId }}
      fields={(field) => [field.password('password', { label: t('profile.field.newPassword') })]}
      success={() => t('user.resetDone')}
    />
  );
}

export function ImportUsers() {
  const t = useT();
  const id = useId();
  const [password, setPassword] = useState('');
  return (
    <ImportDialog routes={userImport} input={password ? { password } : {}}>
      {(disabled) => (
        <Form.Item
          label={t('user.importPassword')}
          htmlFor={id}
          extra={t('user.importPasswordHint')}
          style={{ margin: 0 }}
        >
          <Input.Password
            id={id}
            value={password}
            disabled={disabled}
            autoComplete="new-password"
            onChange={({ target }) => setPassword(target.value)}
          />
        </Form.Item>
      )}
    </ImportDialog>
  );
}
