import { Input, Tree } from 'antd';
import { useState, type Key } from 'react';
import type { OrgNode } from '@shared/system/orgs';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { flatten, matches, useOrgNodes } from './org-nodes';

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
