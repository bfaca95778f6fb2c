import type { LineKind, LineStatus } from '@shared/purchasing/statements';
import type { Identified } from '@server/core/db/schema';

/** A line of a statement, apart from what was decided about it. */
export interface Line {
  lineKey: string;
  supplierId: number;
  kind: LineKind;
  /** By `kind`: a movement (for a void, its original), a consigned product, or a return of outsourced work. */
  sourceId: number;
  /** The month that it was booked in, if it was carried over. */
  broughtFrom: string;
  /** It voids or corrects a line of a closed month. */
  isCorrection: number;
  day: string;
  /** As it was booked. A merge leaves it. */
  productId: number | null;
  item: string;
  detail: string;
  deliveryNote: string;
  purchaseOrderId: number | null;
  orderId: number | null;
  orderNumber: string;
  quantity: number;
  /** As the ledger has it, with or without tax. */
  amount: number;
  taxRate: number;
  net: number;
  gross: number;
}

declare module '@server/core/db/schema' {
  interface Tables {
    /** It keeps the figures that it was made on. An undecided line has none. */
    statementDecision: Identified &
      Pick<Line, 'lineKey' | 'supplierId' | 'quantity' | 'net' | 'gross'> & {
        month: string;
        status: Exclude<LineStatus, 'open'>;
        theirGross: number | null;
        note: string;
        deciderName: string;
        decidedAt: number;
      };
    /** The closed months whose lines are stored. A month may have none. */
    statementMonth: { monthId: number };
    /** A closed month's line, with the status that it had at the closing. */
    statementLine: Line & { monthId: number; status: LineStatus };
  }
}
