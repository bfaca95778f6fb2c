import type { AbnormalCause, CabinetOrderAction, CabinetOrderStatus, CabinetOrderType } from '@shared/crib/order-flow';
import type { ReturnReason } from '@shared/stock/tool-flow';
import type { Defaulted, Identified } from '../columns';

export interface WorkOrderTables {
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
    /** A line with a plan counts the plan's `loaded` instead. */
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
