import { amountOf, unitPricesPerFen } from '@shared/core/unit-prices';
import type { ProposalRow } from '@shared/purchasing/proposal';

/** What the buyer has changed on a row. A quantity is null while its text is no whole number. */
export interface Change {
  quantity?: number | null;
  supplierId?: number | null;
  /** What was on order or in drafts when the quantity was typed. */
  seenOnOrder?: number;
}

export const comingOf = ({ onOrder, drafted }: ProposalRow) => onOrder + drafted;

/** A row as it will be ordered. Its cost is at the proposed supplier's price. */
export function chosen(row: ProposalRow, change: Change = {}) {
  const { quantity = row.quantity, supplierId = row.needsSupplier ? null : row.supplierId } = change;
  const fen = amountOf(quantity ?? 0, Math.round(row.price * 100 * unitPricesPerFen));
  return {
    row,
    productId: row.productId,
    supplierId,
    quantity,
    seenOnOrder: change.seenOnOrder ?? comingOf(row),
    packs: Math.round(((quantity ?? 0) / row.packSize) * 100) / 100,
    cost: fen / 100,
  };
}

export type Chosen = ReturnType<typeof chosen>;

export const nameOf = ({ productName, specification, brandName }: ProposalRow) =>
  [productName, specification, brandName].filter(Boolean).join(' ');
