import type { Sent } from '@shared/core/api/route';
import { toolLists } from '@shared/tooling/tool-lists';
import type { Shop } from './shop';

type Line = Omit<Sent<typeof toolLists.save>['lines'][number], 'sequence'> & { sequence?: number };

/** Replaces a part's tool list, as the administrator. A line is for the first operation unless it names a `sequence`. */
export async function listTools({ admin }: Pick<Shop, 'admin'>, partId: number, lines: Line[]) {
  const saved = await admin.call(toolLists.save, {
    id: partId,
    lines: lines.map((line) => ({ sequence: 1, ...line })),
  });
  return saved.lines;
}
