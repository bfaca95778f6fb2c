import { Select } from 'antd';
import type { ReceivedRow } from '@shared/core/api/list';
import { enabledStatuses } from '@shared/core/api/choices';
import { rule, text } from '@shared/core/api/values';
import type { Translate } from '@shared/core/i18n/messages';
import { menus, type ChoiceNode } from '@shared/system/menus';
import { dataScopes, roles, roleCode } from '@shared/system/roles';
import { call } from '@renderer/api/call';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { useT } from '@renderer/state/i18n';
import { flatten, menuLinkage, orgLinkage, TickTree, type Linkage } from './TickTree';

export type Role = ReceivedRow<typeof roles.list>;

interface Ticked {
  tree: ChoiceNode[];
  ids: number[];
}

/** What a role is granted: the `exact` ids on its row, or else worked out from the tree's `checkedKeys`. */
function ticked(tree: ChoiceNode[] | undefined, linkage: Linkage, exact?: number[], keys?: number[], linked?: boolean) {
  const nodes = tree ?? [];
  return { tree: nodes, ids: exact ?? (linked === false ? (keys ?? []) : linkage.restore(flatten(nodes), keys ?? [])) };
}

export async function loadMenus(role?: Role): Promise<Ticked> {
  if (!role) return ticked(await call(menus.tree, {}), menuLinkage);
  const reply = await call(menus.treeOfRole, { roleId: role.roleId });
  return ticked(reply.menus, menuLinkage, role.menuIds, reply.checkedKeys, role.menuCheckStrictly);
}

export async function loadOrgs(role?: Role): Promise<Ticked> {
  const reply = await call(roles.orgTree, { roleId: role?.roleId ?? 0 });
  return ticked(reply.depts, orgLinkage, role?.deptIds, reply.checkedKeys, role?.deptCheckStrictly);
}

function scopeFields(
  t: Translate,
  field: FieldBuilder<'dataScope' | 'deptIds'>,
  orgs: Ticked,
  scope?: Role['dataScope'] | null,
) {
  const tree = (
    <TickTree
      label={t('role.field.deptIds')}
      tree={orgs.tree}
      linkage={orgLinkage}
      linkedField="deptCheckStrictly"
      startOpen
    />
  );
  return [
    field.choice('dataScope', dataScopes, {
      wide: true,
      required: true,
      hint: scope ? t(`role.scopeHint.${scope}`) : undefined,
    }),
    scope === '2' && field.custom('deptIds', tree, { wide: true, required: true }),
  ];
}

const scopeValues = (orgs: Ticked, role?: Role) => ({
  deptIds: orgs.ids,
  deptCheckStrictly: role?.deptCheckStrictly ?? true,
});

/** A role can keep the code that it has, even one that breaks the rule for new codes. */
function editRoute({ roleKey }: Role) {
  const code = text(100).refine((key) => key === roleKey || roleCode.safeParse(key).success, rule('input.roleCode'));
  return { ...roles.edit, input: roles.edit.input.extend({ roleKey: code }) };
}

interface RoleFormProps {
  /** The role to edit, or to copy. */
  role?: Role;
  copying?: boolean;
  granted: Ticked;
  /** Without them, the form has no company and no data scope. */
  orgs?: Ticked;
}

export function RoleForm({ role, copying, granted, orgs }: RoleFormProps) {
  const t = useT();
  const editing = role && !copying ? role : undefined;
  const copied = role && {
    roleName: t('role.copyName', { name: role.roleName }),
    companyId: role.companyId,
    remark: role.remark,
    ...(orgs && { dataScope: role.dataScope }),
  };
  const initial = {
    status: '0' as const,
    ...(orgs && { dataScope: '3' as const, ...scopeValues(orgs, role) }),
    ...(editing ?? copied),
    roleSort: Number(role?.roleSort ?? 10),
    menuIds: granted.ids,
    menuCheckStrictly: role?.menuCheckStrictly ?? true,
  };
  const companies = (orgs?.tree ?? []).flatMap((company) => [company, ...(company.children ?? [])]);
  const options = companies.map(({ id, label }) => ({ value: id, label }));

  return (
    <DialogForm<typeof roles.add>
      route={editing ? editRoute(editing) : roles.add}
      title={t(editing ? 'kit.editTitle' : 'kit.addTitle', { subject: t('role.title') })}
      initial={initial}
      toInput={(values) => (orgs ? { ...values, companyId: values.companyId ?? null } : values)}
      success={() => t(editing ? 'kit.edited' : 'kit.added')}
      fields={(field, { dataScope }) => [
        field.text('roleName'),
        field.text('roleKey', { hint: t('role.keyHint') }),
        field.number('roleSort'),
        field.choice('status', enabledStatuses),
        orgs &&
          field.custom('companyId', <Select allowClear placeholder={t('role.shared')} options={options} />, {
            wide: true,
            hint: t('role.companyHint'),
          }),
        ...(orgs ? scopeFields(t, field, orgs, dataScope) : []),
        field.custom(
          'menuIds',
          <TickTree
            label={t('role.field.menuIds')}
            tree={granted.tree}
            linkage={menuLinkage}
            linkedField="menuCheckStrictly"
          />,
          { wide: true },
        ),
        field.note('remark'),
      ]}
    />
  );
}

export function ScopeForm({ role, orgs }: { role: Role; orgs: Ticked }) {
  const t = useT();
  const { roleId, roleName, dataScope, version } = role;
  return (
    <DialogForm
      route={roles.changeScope}
      title={t('role.scopeTitle', { name: roleName })}
      initial={{ roleId, dataScope, version, ...scopeValues(orgs, role) }}
      toInput={(values) => (values.dataScope === '2' ? values : { ...values, deptIds: [] })}
      success={() => t('kit.edited')}
      fields={(field, values) => scopeFields(t, field, orgs, values.dataScope)}
    />
  );
}
