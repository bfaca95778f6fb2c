import type { PurchaseOrderEvent, PurchaseOrderStatus } from '@shared/purchasing/order-flow';
import type { Defaulted, Editable, Identified, Row } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    purchaseOrder: Editable & {
      code: string;
      supplierId: number;
      status: PurchaseOrderStatus;
      promisedOn: string | null;
      note: Defaulted<string>;
      buyerName: string;
      /** Empty where it needed no approval. */
      approverName: Defaulted<string>;
      createdAt: number;
      placedAt: number | null;
    };
    /** One for each product, in pieces. What is neither received nor closed short is open. */
    purchaseOrderLine: Identified & {
      purchaseOrderId: number;
      productId: number;
      quantity: number;
      received: Defaulted<number>;
      closedShort: Defaulted<number>;
      /** Of one piece, in hundredths of a fen. */
      price: number;
      /** Null follows the supplier's: until the line is placed, and for good if the factory had no tax by then. */
      taxRate: number | null;
      /** Where it differs from the order's. */
      promisedOn: string | null;
      /** By the lead time, from the day on which the line was placed. */
      expectedOn: string | null;
    };
    purchaseOrderEvent: Identified & {
      purchaseOrderId: number;
      action: PurchaseOrderEvent;
      amount: number;
      /** `LineChange`s, as JSON. */
      changes: string;
      note: string;
      actorName: string;
      at: number;
    };
  }
}

export type PurchaseOrder = Row<'purchaseOrder'>;
export type OrderLine = Row<'purchaseOrderLine'>;
