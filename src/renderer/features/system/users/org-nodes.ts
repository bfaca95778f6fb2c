import { orgs, type OrgNode } from '@shared/system/orgs';
import { useRead } from '@renderer/api/queries';

/** The organizations that the user reaches, nested. */
export function useOrgNodes() {
  const query = useRead(orgs.tree, {});
  return { query, nodes: query.data ?? [] };
}

export const flatten = (nodes: readonly OrgNode[]): OrgNode[] =>
  nodes.flatMap((node) => [node, ...flatten(node.children ?? [])]);

/** By name or by its pinyin initials. */
export const matches = ({ label, terms }: OrgNode, typed: string) =>
  `${label} ${terms ?? ''}`.toLowerCase().includes(typed.trim().toLowerCase());
