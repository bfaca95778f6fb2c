import { Input, Tree, TreeSelect, type TreeSelectProps } from 'antd';
import { useState, type Key } from 'react';
import { hasWords } from '@shared/core/search-text';
import { orgs, type OrgNode } from '@shared/system/orgs';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';

/** The organizations that the user reaches, nested. */
export function useOrgNodes() {
  const query = useRead(orgs.tree, {});
  return { query, nodes: query.data ?? [] };
}

const flatten = (nodes: readonly OrgNode[]): OrgNode[] =>
  nodes.flatMap((node) => [node, ...flatten(node.children ?? [])]);

/** The id that a text names, as the tree has it: another backend's longest ids are no numbers. */
export const useOrgId = (text: string | null) => flatten(useOrgNodes().nodes).find(({ id }) => String(id) === text)?.id;

/** By name or by its pinyin initials. */
const matches = ({ label, terms }: OrgNode, typed: string) => hasWords(`${label}|${terms ?? ''}`, typed);

interface Props extends Pick<TreeSelectProps, 'id' | 'disabled' | 'placeholder' | 'allowClear'> {
  value?: number | null;
  onChange?: (id: number | null) => void;
  /** Left out with all that is below it: the organization that is being moved. */
  excluding?: number;
  /** The saved choice, so that it shows by name even when it is outside the user's scope. */
  saved?: OrgNode;
}

const without = (nodes: readonly OrgNode[], id: number | undefined): OrgNode[] =>
  nodes.filter((node) => node.id !== id).map((node) => ({ ...node, children: without(node.children ?? [], id) }));

/** A form's control for choosing one organization. Disabled ones show but cannot be chosen. */
export function OrgTreeSelect({ value, onChange, excluding, saved, ...rest }: Props) {
  const { query, nodes } = useOrgNodes();
  const offered = without(nodes, excluding);
  if (saved && !flatten(offered).some(({ id }) => id === saved.id)) offered.unshift(saved);

  return (
    <TreeSelect<number | undefined, OrgNode>
      {...rest}
      value={query.isPending ? undefined : (value ?? undefined)}
      onChange={(id) => onChange?.(id ?? null)}
      loading={query.isPending}
      treeData={offered}
      fieldNames={{ value: 'id' }}
      treeDefaultExpandAll
      showSearch={{ filterTreeNode: (typed, node) => matches(node as OrgNode, typed) }}
    />
  );
}

interface Branch {
  key: number;
  title: string;
  children: Branch[];
}

/** What matches, with the way down to it and all that is below it. */
const narrowed = (nodes: readonly OrgNode[], typed: string): Branch[] =>
  nodes.flatMap((node) => {
    const hit = matches(node, typed);
    const children = narrowed(node.children ?? [], hit ? '' : typed);
    return hit || children.length > 0 ? [{ key: node.id, title: node.label, children }] : [];
  });

/** The tree beside a list. Choosing the chosen organization again clears the choice. */
export function OrgFilter({ value, onChange }: { value?: number; onChange: (id: number | undefined) => void }) {
  const t = useT();
  const { query, nodes } = useOrgNodes();
  const [typed, setTyped] = useState('');
  const [collapsed, setCollapsed] = useState<Key[]>([]);
  const keys = flatten(nodes).map(({ id }) => id);
  const branches = narrowed(nodes, typed);

  return (
    <aside className="panel org-filter" aria-label={t('org.title')}>
      <Input
        allowClear
        value={typed}
        placeholder={t('org.find')}
        aria-label={t('org.find')}
        onChange={({ target }) => setTyped(target.value)}
      />
      <Loaded query={query}>
        {() =>
          branches.length === 0 ? (
            <span className="muted">{t('kit.noMatch')}</span>
          ) : (
            <Tree<Branch>
              blockNode
              aria-label={t('org.title')}
              treeData={branches}
              expandedKeys={keys.filter((key) => typed || !collapsed.includes(key))}
              onExpand={(open) => setCollapsed(keys.filter((key) => !open.includes(key)))}
              selectedKeys={value === undefined ? [] : [value]}
              onSelect={(_, { selected, node }) => onChange(selected ? node.key : undefined)}
            />
          )
        }
      </Loaded>
    </aside>
  );
}
