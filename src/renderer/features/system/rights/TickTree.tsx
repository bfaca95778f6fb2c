import { Checkbox, Flex, Form, Tree, type TreeDataNode } from 'antd';
import { useMemo, useState, type Key } from 'react';
import { withAncestors, withDescendants } from '@shared/core/tree';
import type { ChoiceNode } from '@shared/system/menus';
import { useT } from '@renderer/state/i18n';
import './rights.css';

// What ticking a tree means. The value is always exactly what the role is granted, so that a page can be granted
// without its buttons and stay that way: antd's own linkage would tick them all when the form is next opened.
type FlatNode = ChoiceNode & { parentId: number | null };

export const flatten = (nodes: readonly ChoiceNode[], parentId: number | null = null): FlatNode[] =>
  nodes.flatMap((node) => [{ ...node, parentId }, ...flatten(node.children ?? [], node.id)]);

export interface Linkage {
  /** Whether a node shows a full tick. One that does not, with something granted in or below it, shows half of one. */
  isFull(nodes: readonly FlatNode[], granted: ReadonlySet<number>, id: number): boolean;
  tick(nodes: readonly FlatNode[], granted: ReadonlySet<number>, id: number): number[];
  untick(nodes: readonly FlatNode[], granted: ReadonlySet<number>, id: number): number[];
  /** What is granted, from `checkedKeys`, which leave the parents out. */
  restore(nodes: readonly FlatNode[], keys: readonly number[]): number[];
}

function withoutBranch(nodes: readonly FlatNode[], granted: ReadonlySet<number>, id: number) {
  const branch = withDescendants(nodes, id);
  return [...granted].filter((other) => !branch.includes(other));
}

/** An entry needs all above it, so half-ticked parents are granted too. */
export const menuLinkage: Linkage = {
  isFull: (nodes, granted, id) => withDescendants(nodes, id).every((below) => granted.has(below)),
  tick: (nodes, granted, id) => [...new Set([...granted, ...withDescendants(nodes, id), ...withAncestors(nodes, id)])],
  untick(nodes, granted, id) {
    const left = new Set(withoutBranch(nodes, granted, id));
    for (const above of withAncestors(nodes, id)) {
      const node = nodes.find((one) => one.id === above);
      // A page is still of use without its buttons. An empty directory is not.
      if (node?.menuType !== 'C' && !node?.children?.some((child) => left.has(child.id))) left.delete(above);
    }
    return [...left];
  },
  restore: (nodes, keys) => [...new Set(keys.flatMap((id) => withAncestors(nodes, id)))],
};

/** A workshop does not open its factory's data, so half-ticked parents are not granted. */
export const orgLinkage: Linkage = {
  isFull: (_nodes, granted, id) => granted.has(id),
  tick: (nodes, granted, id) => [...new Set([...granted, ...withDescendants(nodes, id)])],
  untick: withoutBranch,
  restore(nodes, keys) {
    const isWhole = ({ id, children }: ChoiceNode): boolean =>
      keys.includes(id) || (!!children?.length && children.every(isWhole));
    return nodes.filter(isWhole).map(({ id }) => id);
  },
};

interface Props {
  id?: string;
  label: string;
  tree: readonly ChoiceNode[];
  linkage: Linkage;
  /** The form's field that says whether the linkage is on. */
  linkedField: string;
  startOpen?: boolean;
  value?: number[] | null;
  onChange?: (ids: number[]) => void;
}

const toData = ({ id, label, children }: ChoiceNode): TreeDataNode => ({
  key: id,
  title: label,
  children: children?.map(toData),
});

/** A form's tree of check boxes, with expand-all, select-all and parent-child linkage. */
export function TickTree({ id, label, tree, linkage, linkedField, startOpen, value, onChange }: Props) {
  const t = useT();
  const form = Form.useFormInstance();
  const linked = !!Form.useWatch<boolean | undefined>(linkedField, { form, preserve: true });
  const nodes = useMemo(() => flatten(tree), [tree]);
  const data = useMemo(() => tree.map(toData), [tree]);
  const all = nodes.map((node) => node.id);
  const parents = nodes.filter(({ children }) => children?.length).map((node) => node.id);
  const [expanded, setExpanded] = useState<Key[]>(startOpen ? parents : []);

  const granted = new Set(value);
  const checked = all.filter((one) => (linked ? linkage.isFull(nodes, granted, one) : granted.has(one)));
  const touched = new Set(linked ? [...granted].flatMap((one) => withAncestors(nodes, one)) : []);
  const halfChecked = all.filter((one) => touched.has(one) && !checked.includes(one));
  const everything = all.length > 0 && all.every((one) => granted.has(one));

  function toggle(one: number) {
    const on = !checked.includes(one);
    if (linked) onChange?.(on ? linkage.tick(nodes, granted, one) : linkage.untick(nodes, granted, one));
    else onChange?.(on ? [...granted, one] : [...granted].filter((other) => other !== one));
  }

  return (
    <div id={id} className="tick-tree" role="group" aria-label={label}>
      <Flex className="tick-tree-tools" gap="4px 12px" wrap>
        <Checkbox
          checked={parents.length > 0 && parents.every((one) => expanded.includes(one))}
          onChange={({ target }) => setExpanded(target.checked ? parents : [])}
        >
          {t('role.expandAll')}
        </Checkbox>
        <Checkbox
          checked={everything}
          indeterminate={!everything && granted.size > 0}
          onChange={() => onChange?.(everything ? [] : all)}
        >
          {t('role.selectAll')}
        </Checkbox>
        <Checkbox checked={linked} onChange={({ target }) => form.setFieldValue(linkedField, target.checked)}>
          {t('role.linkage')}
        </Checkbox>
      </Flex>
      <Tree
        aria-label={label}
        checkable
        checkStrictly
        selectable={false}
        motion={false}
        treeData={data}
        checkedKeys={{ checked, halfChecked }}
        onCheck={(_keys, { node }) => toggle(node.key as number)}
        expandedKeys={expanded}
        onExpand={setExpanded}
      />
    </div>
  );
}
