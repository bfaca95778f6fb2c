import { TreeSelect, type TreeSelectProps } from 'antd';
import type { OrgNode } from '@shared/system/orgs';
import { flatten, matches, useOrgNodes } from './org-nodes';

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
