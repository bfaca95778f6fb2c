export type Branch<Node> = Node & { children?: Branch<Node>[] };

/** Nests flat rows, keeping their order. A row whose parent is not among them becomes a root. */
export function toTree<Node extends object>(
  rows: readonly Node[],
  idOf: (row: Node) => unknown,
  parentOf: (row: Node) => unknown,
) {
  const branches = new Map(rows.map((row): [unknown, Branch<Node>] => [idOf(row), { ...row, children: undefined }]));
  const roots: Branch<Node>[] = [];
  for (const branch of branches.values()) {
    const parent = branches.get(parentOf(branch));
    if (parent) (parent.children ??= []).push(branch);
    else roots.push(branch);
  }
  return roots;
}

interface Linked {
  id: number;
  parentId: number | null;
}

/** `id` and everything below it. */
export function withDescendants(rows: readonly Linked[], id: number): number[] {
  const found = new Set([id]);
  for (const parent of found) for (const row of rows) if (row.parentId === parent) found.add(row.id);
  return [...found];
}

/** `id` and everything above it, nearest first. */
export function withAncestors(rows: readonly Linked[], id: number): number[] {
  const parents = new Map(rows.map((row) => [row.id, row.parentId]));
  const found = new Set([id]);
  for (const child of found) found.add(parents.get(child) ?? child);
  return [...found];
}
