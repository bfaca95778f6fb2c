import type { RequestKind, RequestStatus, Revision } from '@shared/crib/approvals';
import type { CountStatus } from '@shared/crib/counts';
import type { AbnormalCause, CabinetOrderAction, CabinetOrderStatus, CabinetOrderType } from '@shared/crib/order-flow';
import type { PlaceKind, ReturnReason } from '@shared/stock/tool-flow';
import type { Defaulted, Identified } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    /** Of a cabinet or of a storeroom. Each has one open count at most. */
    stockCount: Identified & {
      code: string;
      cabinetId: number | null;
      storeroomId: number | null;
      orgId: number;
      status: Defaulted<CountStatus>;
      note: string;
      creatorId: number | null;
      creatorName: string;
      createdAt: number;
      submitterName: Defaulted<string>;
      submittedAt: number | null;
      /** Who cancelled it, or decided its last difference. */
      closerName: Defaulted<string>;
      closedAt: number | null;
    };
    countLine: Identified & {
      countId: number;
      place: 'slot' | 'storeroom';
      placeId: number;
      productId: number;
      orgId: number;
      /** Both are null until it is counted. */
      book: number | null;
      counted: number | null;
      /** How many had been declared lost from there by then, ever. */
      declaredLost: Defaulted<number>;
      /** For a marked product, as JSON: the codes that the books had there, and those that were not found. */
      bookCodes: Defaulted<string>;
      missingCodes: Defaulted<string>;
      counterId: number | null;
      counterName: Defaulted<string>;
      countedAt: number | null;
      /** The product's latest movement at that moment. */
      lastMovementId: Defaulted<number>;
    };
    /** A movement that was entered after a line was counted, but happened before. `change` is what it did to `book`. */
    lateEntry: { lineId: number; movementId: number; change: number; happenedAt: number };
    /** A loss or a count difference. */
    approvalRequest: Identified & {
      kind: RequestKind;
      status: Defaulted<RequestStatus>;
      productId: number;
      quantity: number;
      value: number;
      place: PlaceKind;
      placeId: number | null;
      orgId: number;
      /** Who answered for the lost tools, or counted the line. */
      personId: number | null;
      /** Whether a lost tool was stock. */
      ofStock: number;
      countId: number | null;
      lineId: number | null;
      note: string;
      requesterId: number | null;
      requesterName: string;
      requestedAt: number;
      deciderName: Defaulted<string>;
      decisionNote: Defaulted<string>;
      decidedAt: number | null;
      withdrawn: Defaulted<number>;
      /** How many its approval booked. Fewer than asked for if the tools had left meanwhile. */
      posted: number | null;
      /** What is booked for it now, after voids and late entries: positive for tools brought in, negative for those written off. */
      netPosted: Defaulted<number>;
      /** Set once a late entry or a void has changed it. */
      revision: Revision | null;
      firstQuantity: number | null;
    };
    /** The tools that a request froze or created. */
    requestTool: { requestId: number; toolId: number };
    /** Which return an audit in the ledger was about, and whether a person made it. Like the ledger, it never changes. */
    auditOf: { movementId: number; returnMovementId: number | null; exempt: number };
    workOrder: Identified & {
      code: string;
      name: string;
      type: CabinetOrderType;
      status: CabinetOrderStatus;
      cabinetId: number;
      orgId: number;
      receiverId: number;
      /** Whose tools are replaced or handed over. */
      holderId: number | null;
      originatorId: number | null;
      originatorName: string;
      note: string;
      /** Why a tool is replaced, and on which machine. */
      reason: ReturnReason | null;
      machineId: number | null;
      /** Where a collection goes. */
      storeroomId: number | null;
      scrapSlotId: number | null;
      /** Set while it is flagged as abnormal. */
      abnormalCause: AbnormalCause | null;
      abnormalNote: Defaulted<string>;
      qrCode: string;
      qrExpiresAt: number;
      createdAt: number;
      settledAt: number | null;
    };
    workOrderLine: Identified & {
      workOrderId: number;
      /** The slot to fill or empty, the new tool's, or the handover's. */
      slotId: number;
      /** A collection takes whatever is there. */
      productId: number | null;
      quantity: number;
      /** A line with a fill counts the fill's `loaded` instead. */
      done: Defaulted<number>;
      planId: number | null;
      /** What the giver of a handover put in. */
      deposited: Defaulted<number>;
      newToolId: number | null;
      /** The tool to replace, or the marked one to hand over. A consumable has none. */
      oldToolId: number | null;
      oldSlotId: number | null;
    };
    workOrderEvent: Identified & {
      workOrderId: number;
      action: CabinetOrderAction | 'add';
      status: CabinetOrderStatus;
      cause: AbnormalCause | null;
      subject: Defaulted<string>;
      quantity: number | null;
      note: Defaulted<string>;
      actorName: string;
      at: number;
    };
  }
}
