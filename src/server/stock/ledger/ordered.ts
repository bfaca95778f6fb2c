// What stock asks of purchasing, when new tools come against a purchase order or go back to their supplier.
import type { Acceptance } from '@shared/stock/deliveries';
import type { Work } from '@server/core/context';
import { hooksOf } from '@server/core/module';
import { found } from '@server/core/refusal';
import type { Document, Tool } from './position';

export interface Delivered {
  productId: number;
  quantity: number;
  price?: number | null;
  amount?: number | null;
}

export type OrderClaim = Partial<Record<Acceptance, number | null>> & {
  purchaseOrderId?: number | null;
  supplierName?: string | null;
};

export interface OrderedDelivery {
  supplierName: string;
  document: Document;
  /** The line's own price or amount, or else the order's price, if that is known. */
  priced: <Line extends Delivered>(line: Line) => Line;
  /** Once the new tools are booked. */
  count: (tools: readonly Tool[]) => Promise<void>;
}

export interface OrderedReturn {
  /** The order that a piece came with. */
  documentOf: (tool: Tool) => Document | undefined;
  /** Once they are booked. */
  count: (tools: readonly Tool[], awaitsReplacement: boolean) => Promise<void>;
}

declare module '@server/core/module' {
  interface Hooks {
    /** Locks the order, and refuses a delivery that it does not allow, or that differs from it unasked. */
    beforeDelivery: (work: Work, claim: OrderClaim, lines: readonly Delivered[]) => Promise<OrderedDelivery>;
    /**
     * Locks the supplier's orders that await this product at this price, and gives them oldest first. Where no supplier
     * is known, it is the only one that has such orders.
     */
    ordersAwaiting: (
      work: Work,
      delivered: Delivered & { supplierId: number | null; occurredAt: number },
    ) => Promise<{ purchaseOrderId: number; open: number }[]>;
    beforeSendBack: (work: Work, tools: readonly Tool[]) => Promise<OrderedReturn>;
  }
}

/** Undefined for a delivery that names no order. */
export const orderedDelivery = (work: Work, claim: OrderClaim, lines: readonly Delivered[]) =>
  claim.purchaseOrderId ? found(hooksOf(work, 'beforeDelivery')[0])(work, claim, lines) : undefined;
