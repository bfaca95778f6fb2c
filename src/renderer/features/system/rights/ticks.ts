// What ticking a tree means. The value is always exactly what the role is granted, so that a page can be granted
// without its buttons and stay that way: antd's own linkage would tick them all when the form is next opened.
import type { ChoiceNode } from '@shared/system/menus';
import { withAncestors, withDescendants } from '@shared/core/tree';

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
