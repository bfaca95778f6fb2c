import { DownloadOutlined } from '@ant-design/icons';
import { Empty, Flex, Input, Tabs } from 'antd';
import { useState, type Key } from 'react';
import { roles } from '@shared/system/roles';
import { command } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { Failure } from '@renderer/kit/Failure';
import { DataTable } from '@renderer/kit/list/DataTable';
import { Pager } from '@renderer/kit/list/Pager';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { downloadAndSave } from '@renderer/kit/save-file';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import type { Role } from './role-forms';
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
  const userIds = rows.map(({ userId }) => userId).filter((id) => ticked.includes(id));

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
  const exporting = holding && {
    label: t('action.export'),
    icon: <DownloadOutlined />,
    permission: roles.exportMembers.permission,
    run: () => downloadAndSave(roles.exportMembers, list.selection),
  };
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
        <ActionButtons actions={[{ ...bulk, disabled: userIds.length === 0 }, exporting]} />
      </Flex>
      <DataTable
        columns={shown}
        rows={rows}
        rowKey="userId"
        selection={can(roles.addMembers) ? { keys: userIds, onChange: setTicked } : undefined}
        rowActions={({ userId, nickName }) => [
          holding
            ? removal([userId], t('role.remove'), t('role.removeQuestion', { name: nickName, role: roleName }))
            : addition([userId], t('role.add')),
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

export function MembersDrawer({ role }: { role: Role }) {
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
