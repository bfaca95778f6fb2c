import type { Table } from './list';

/** A table's id: the FNV-1a hash of its name, so it is the same in every factory and release, and needs no register. */
export function tableIdOf({ name }: Pick<Table, 'name'>): number {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(name)) hash = Math.imul(hash ^ byte, 0x01000193);
  return ((hash >>> 0) % 999_999_999) + 1;
}
