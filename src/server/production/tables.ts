import type { DocumentType } from '@shared/core/files';
import type {
  BookingKind,
  EventKind,
  PartRequestStatus,
  Priority,
  ProductionOrderStatus,
} from '@shared/production/flow';
import type { PartFile } from '@shared/production/part-files';
import type { Defaulted, Editable, Identified } from '@server/core/db/schema';

type Demand = Editable & {
  code: string;
  partId: number;
  customer: string;
  /** The customer's own order number. */
  customerReference: string;
  quantity: number;
  dueDate: string;
  priority: Priority;
  orgId: number;
  originatorId: number | null;
  note: string;
  createdAt: number;
};

/** Where the last operation's good pieces are. An order's figures are the sums of its lots'. */
interface Balanced {
  reported: Defaulted<number>;
  awaiting: Defaulted<number>;
  rework: Defaulted<number>;
  accepted: Defaulted<number>;
  /** Scrapped at inspection. */
  rejected: Defaulted<number>;
  stocked: Defaulted<number>;
  shipped: Defaulted<number>;
}

interface Made {
  good: Defaulted<number>;
  scrap: Defaulted<number>;
}

/** What the inspection between operations has made of the good pieces. The last operation's are counted in lots. */
type Inspected = Pick<Balanced, 'accepted' | 'rework' | 'rejected'>;

interface Worked {
  machineId: number;
  operatorId: number;
  startAt: number;
  endAt: number;
}

/** How an operation is done. It can run on its named machines and its group's, and with neither on any machine. */
interface Routed {
  sequence: number;
  name: string;
  /** The cycle time of one piece, or 0 if unknown. */
  seconds: number;
  setupMinutes: Defaulted<number>;
  machineGroupId: number | null;
  /** The next operation may start once so many pieces are passed on. With 0 it waits for all. */
  batch: Defaulted<number>;
  /** Set when a supplier does it. It then has no machines, times or plans. */
  supplierId: number | null;
  leadDays: Defaulted<number>;
  /** The supplier's unit price. */
  price: Defaulted<number>;
  /** A first piece is checked before output is reported. */
  firstPiece: Defaulted<number>;
  /** Its pieces are inspected before they go on. */
  inspected: Defaulted<number>;
}

/** A voided booking stays, and counts for nothing. */
interface Booking {
  actorId: number | null;
  actorName: string;
  bookedAt: number;
  note: string;
  voidedAt: number | null;
  voidReason: Defaulted<string>;
}

/** What became of pieces at a supplier. `scrap` was spoiled there, `lost` will not come back, `unworked` can be sent again. */
interface Outcomes extends Made {
  lost: Defaulted<number>;
  unworked: Defaulted<number>;
}

declare module '@server/core/db/schema' {
  interface Tables {
    part: Editable & {
      name: string;
      initials: string;
      drawingNumber: string;
      revision: string;
      material: string;
      note: string;
      enabled: number;
    };
    /** It keeps its id when its part is edited. */
    operation: Identified & Routed & { partId: number };
    operationMachine: { operationId: number; machineId: number };
    /** A drawing or a set-up sheet. `operationName` still says what it was for once its operation has been removed. */
    partFile: Editable & {
      partId: number;
      kind: PartFile['kind'];
      operationId: number | null;
      operationName: string;
      name: string;
      type: DocumentType;
      size: number;
      pages: number;
      /** The SHA-256 of its content. */
      digest: string;
      addedBy: string;
      addedAt: number;
      withdrawnBy: Defaulted<string>;
      withdrawnAt: number | null;
    };
    /** A file's content, apart from it so that no list reads it. */
    partFileChunk: { fileId: number; sequence: number; bytes: Uint8Array };
    productionWorkOrder: Demand & { status: Defaulted<PartRequestStatus>; sendBackReason: Defaulted<string> };
    productionOrder: Demand &
      Balanced & {
        workOrderId: number;
        status: Defaulted<ProductionOrderStatus>;
        closedAt: number | null;
        /** Why it fell short, or was cancelled. */
        closingReason: Defaulted<string>;
      };
    /** An order's own copy of an operation, so that editing the part changes no running order. */
    orderStep: Identified &
      Inspected &
      Routed &
      Made & {
        orderId: number;
        operationId: number | null;
        /** At its supplier. */
        piecesOut: Defaulted<number>;
        /** Its good pieces when the order's quantity was last lowered. */
        goodAtCut: Defaulted<number>;
      };
    /** What an order, and so its request, asked for until a change. Sheets from before that are still recognized by it. */
    formerDemand: Identified & Pick<Demand, 'quantity' | 'dueDate' | 'priority' | 'orgId'> & { workOrderId: number };
    stepMachine: { stepId: number; machineId: number };
    productionPlan: Editable &
      Omit<Worked, 'operatorId'> &
      Made & {
        orderId: number;
        stepId: number;
        operatorId: number | null;
        quantity: number;
        /** The schedule leaves it where it is. */
        pinned: Defaulted<number>;
        /** Where its length comes from. */
        basis: Defaulted<'hand' | 'standard' | 'lastRun' | 'assumed'>;
        /** The working time of its whole quantity, with the set-up. Null for a plan made by hand. */
        workSeconds: number | null;
      };
    /** A machine that a plan was on, until it was moved after it had begun. */
    planMove: Identified & { planId: number; machineId: number; until: number };
    /** Its machine, workshop, day and shift are stored with it, so that no later change of plan or calendar moves it. */
    outputReport: Editable &
      Inspected &
      Pick<Worked, 'startAt' | 'endAt'> &
      Made &
      Booking & {
        orderId: number;
        stepId: number;
        /** Set for what a supplier returned. That has no plan, machine or operator, and lasts from sending to return. */
        dispatchId: number | null;
        planId: number | null;
        machineId: number | null;
        operatorId: number | null;
        /** Of the order's last operation. */
        isFinal: number;
        /** A value of the dictionary of scrap reasons, or empty. */
        scrapReason: Defaulted<string>;
        materialBatch: string;
        /** The day on which its shift began. */
        day: string;
        shiftName: string;
        /** The organization that its machine belonged to. */
        orgId: number;
        /** Why it was last corrected, or empty. */
        correctReason: Defaulted<string>;
        /** That was its own operator's doing. */
        selfCorrected: Defaulted<number>;
      };
    /** The paper that goes to a supplier, with the pieces of one or more orders. */
    dispatchNote: Identified &
      Omit<Booking, 'voidedAt' | 'voidReason'> & { code: string; supplierId: number; sentAt: number };
    /** One line of a dispatch note. Its outcomes are the sums of its returns'. */
    dispatch: Editable &
      Outcomes &
      Pick<Booking, 'voidedAt' | 'voidReason'> & {
        noteId: number;
        orderId: number;
        stepId: number;
        quantity: number;
        /** The unit price of a good piece. */
        price: number;
        promisedOn: string;
        /** Still at the supplier. A voided dispatch has none. */
        piecesOut: number;
      };
    dispatchReturn: Identified &
      Outcomes &
      Booking & {
        dispatchId: number;
        /** The output report that counts it. Null if every piece came back unworked. */
        reportId: number | null;
        returnedAt: number;
        /** Its good pieces at the dispatch's price. */
        amount: number;
        /** The number of the supplier's own delivery note. */
        supplierNote: string;
        /** Why pieces were scrapped or lost. */
        reason: string;
      };
    /** Voiding its report leaves it with nothing reported. */
    lot: Editable &
      Balanced & {
        code: string;
        orderId: number;
        reportId: number;
        held: Defaulted<number>;
        holdReason: Defaulted<string>;
        createdAt: number;
      };
    lotBooking: Identified &
      Booking & {
        lotId: number;
        kind: BookingKind;
        quantity: number;
        /** An inspection's split of its quantity. */
        accepted: Defaulted<number>;
        rework: Defaulted<number>;
        rejected: Defaulted<number>;
        /** A JSON list of values from the defect dictionary. */
        defects: Defaulted<string>;
        location: Defaulted<string>;
        customer: Defaulted<string>;
        deliveryNote: Defaulted<string>;
      };
    /** The timeline of a part request and of the production order that it becomes. `facts` is JSON for the kind's message. */
    productionEvent: Identified & {
      workOrderId: number;
      kind: EventKind;
      facts: string;
      note: string;
      actorName: string;
      at: number;
    };
  }
}
