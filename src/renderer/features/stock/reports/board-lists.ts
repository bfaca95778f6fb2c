import type { BoardColumn } from '@shared/stock/tool-board';
import type { PageKey } from '@renderer/kit/module';
import type { LinkTarget } from '@renderer/kit/PageLink';

const lists: Record<BoardColumn, [PageKey, Record<string, string>?]> = {
  inSlots: ['inventory'],
  inStorerooms: ['stores'],
  inUse: ['holdings'],
  parked: ['storage'],
  toAudit: ['records', { status: 'unconfirmed' }],
  toPutBack: ['returns', { nextStep: 'putBack' }],
  toGrind: ['regrinding', { stage: 'waiting' }],
  atGrinder: ['regrinding', { stage: 'atGrinder' }],
  scrap: ['records', { status: 'scrap' }],
};

/** The list of a product's pieces that the tool board counts in a column. */
export function boardList(column: BoardColumn, productId: number): LinkTarget {
  const [to, filters] = lists[column];
  return { to, filters: { ...filters, productId } };
}
