import { enabledStatuses } from '@shared/core/api/choices';
import type { ReceivedRow } from '@shared/core/api/list';
import { noParent, orgs } from '@shared/system/orgs';
import { addAction, editAction, removeAction } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { ResourceForm, type ResourceFields } from '@renderer/kit/list/ResourcePage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { OrgTreeSelect, useOrgNodes } from './org-tree';

type Org = ReceivedRow<typeof orgs.list>;

const isCompany = (org: Org | undefined) => org?.parentId === noParent;

const fieldsFor =
  (org?: Org): ResourceFields<typeof orgs> =>
  (t) =>
  (field) => {
    const saved = org?.parentName ? { id: org.parentId, label: org.parentName } : undefined;
    return [
      field.text('deptName'),
      !isCompany(org) && field.custom('parentId', <OrgTreeSelect excluding={org?.deptId} saved={saved} />),
      field.text('leader'),
      field.text('phone'),
      field.text('email'),
      field.number('orderNum'),
      !isCompany(org) && field.choice('status', enabledStatuses, { hint: t('org.statusHint'), wide: true }),
    ];
  };

export default function OrgsPage() {
  const t = useT();
  const { show } = usePage();
  const [top] = useOrgNodes().nodes;

  const add = (parentId?: number) =>
    show(<ResourceForm resource={orgs} fields={fieldsFor()} initial={{ parentId, orderNum: 0, status: '0' }} />);
  const edit = (org: Org) => show(<ResourceForm resource={orgs} fields={fieldsFor(org)} initial={org} editing />);

  return (
    <ListPage
      source={orgs.list}
      exportRoute={orgs.export}
      parentKey="parentId"
      actions={[addAction(t, orgs.add, () => add(top?.id))]}
      rowActions={(org) => [
        editAction(t, orgs.edit, () => edit(org)),
        org.status !== '1' && { label: t('kit.addBelow'), permission: orgs.add.permission, run: () => add(org.deptId) },
        { ...removeAction(t, orgs.remove, org.deptId, org.deptName), disabled: isCompany(org) },
      ]}
    />
  );
}
