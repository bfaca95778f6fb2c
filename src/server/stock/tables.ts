import type { CalibrationResult } from '@shared/stock/calibration';
import type { SlotPurpose, SlotSide } from '@shared/stock/slots';
import type { PlaceKind, ReturnReason, ToolAction, ToolCondition, ToolStatus } from '@shared/stock/tool-flow';
import type { Wear } from '@shared/stock/wear';
import type { ActorKind } from '@server/core/auth/actor';
import type { Defaulted, Editable, Identified } from '@server/core/db/schema';

type ConsignmentKind = 'used' | 'lost';

declare module '@server/core/db/schema' {
  interface Tables {
    /** A closed month's stock, by who owned its place at the closing. What does not apply is 0. */
    monthStock: {
      monthId: number;
      productId: number;
      /** `closing`, a cause with its sign, or `transfer`, which goes from this owner to the other. */
      part: string;
      orgId: number;
      occupantId: number;
      toOrgId: number;
      toOccupantId: number;
      quantity: number;
      value: number;
    };
    /** A product as a closed month's statement names it. */
    monthProduct: {
      monthId: number;
      productId: number;
      productName: string;
      specification: string;
      materialCode: string;
      brandLabel: string;
      nameOrder: string;
      specificationOrder: string;
      categoryName: string;
      /** The ids of its category and those above, such as `,4,1,`. */
      categoryPath: string;
    };
    /** The products that had been merged when a month was closed. Later merges leave its rows as they are. */
    monthMerge: { monthId: number; productId: number; intoId: number };
    storeroom: Editable & {
      name: string;
      initials: Defaulted<string>;
      orgId: number;
      note: Defaulted<string>;
      enabled: Defaulted<number>;
      selfService: Defaulted<number>;
    };
    /** Where products live in a storeroom. The ledger knows nothing of it. */
    bin: Editable & {
      storeroomId: number;
      name: string;
      /** Equal for names that differ only in case, width or spaces. */
      nameKey: string;
      code: string;
      note: Defaulted<string>;
    };
    binProduct: Identified & { binId: number; productId: number };
    cabinet: Editable & {
      name: string;
      initials: string;
      serialNumber: string;
      type: 'main' | 'auxiliary';
      mainCabinetId: number | null;
      usage: 'public' | 'personal';
      orgId: number;
      takeX: number;
      takeY: number;
      returnX: number;
      returnY: number;
      takeCapacity: number;
      returnCapacity: number;
      takeLimit: number;
      allowsPlain: Defaulted<number>;
      /** It last came without TLS, and was turned away. */
      plainRefused: Defaulted<number>;
      wrongTries: Defaulted<number>;
      firstWrongAt: number | null;
      advertImage: string;
      sort: number;
      online: Defaulted<number>;
      lastContactAt: number | null;
      enabled: number;
    };
    /** An expansion bank: a further named grid of take slots. */
    bank: { cabinetId: number; number: number; name: string; x: number; y: number };
    slot: Editable & {
      cabinetId: number;
      side: SlotSide;
      bank: number;
      x: number;
      y: number;
      position: string;
      purpose: Defaulted<SlotPurpose>;
      productId: number | null;
      orgId: number | null;
      occupantId: number | null;
      enabled: Defaulted<number>;
      /** Closed after a wrong fill. */
      blocked: Defaulted<number>;
      /** No longer part of its cabinet. The row stays because the ledger names it. */
      retired: Defaulted<number>;
      /** Unused tools, and tools of any status. Both follow from the ledger. */
      onHand: Defaulted<number>;
      held: Defaulted<number>;
      /** Those of its unused tools that are frozen. */
      frozen: Defaulted<number>;
      /** What its open fill still awaits. */
      planned: Defaulted<number>;
      /** Room kept for cabinet orders. */
      reserved: Defaulted<number>;
      maxQty: Defaulted<number>;
      threshold: Defaulted<number>;
      counted: number | null;
      countedAt: number | null;
    };
    slotReservation: { slotId: number; workOrderId: number; quantity: number };
    /** A slot has one open fill at most. */
    fillPlan: Identified & {
      slotId: number;
      productId: number;
      /** Where its tools are set aside. */
      storeroomId: number | null;
      workOrderId: number | null;
      status: Defaulted<'open' | 'done' | 'dropped'>;
      quantity: number;
      loaded: Defaulted<number>;
      /** Of the imported file that it came from. */
      sheetDigest: string | null;
      note: string;
      creatorName: string;
      createdAt: number;
      closedAt: number | null;
    };
    tool: Identified & {
      code: string;
      productId: number;
      status: ToolStatus;
      place: PlaceKind;
      /** A slot, user or storeroom, by `place`. */
      placeId: number | null;
      condition: ToolCondition;
      /** What it was received at, or its last regrind cost: the amount that its next take charges. */
      cost: number;
      supplierId: number | null;
      batch: string;
      receivedAt: number;
      /** That of its latest movement. */
      orgId: number;
      /** Its latest movement that is not voided, and when that occurred. */
      lastMovementId: number | null;
      movedAt: number;
      /** The fill that it is set aside for. */
      planId: number | null;
      /** The cabinet order that alone may move it. */
      reservedFor: number | null;
      /** Who took it last. They stay its holder until it is stock again. */
      holderId: number | null;
      takenAt: number | null;
      takeSlotId: number | null;
      /** The ledger entry of that take, which says what was charged and to whom. Null once that is refunded. */
      takeMovementId: number | null;
      dueAt: number | null;
      returnedAt: number | null;
      /** The return, recall or find that last put it up for audit. */
      returnMovementId: number | null;
      returnSlotId: number | null;
      returnerId: number | null;
      returnReason: ReturnReason | null;
      /** As its last return or that return's audit said. A wrong take leaves it, and regrinding clears it. */
      wear: Wear | null;
      auditedAt: number | null;
      auditorId: number | null;
      auditPassed: number | null;
      /** Milliseconds out of the cabinet, over all its loans. */
      usageTime: Defaulted<number>;
      /** The cutting time that machines have reported. */
      runTime: Defaulted<number>;
      lastRunAt: number | null;
      regrinds: Defaulted<number>;
      regroundSize: Defaulted<string>;
      /** It left the stock without a charge, and so comes back at its cost. Its product's kind may have changed since. */
      lent: Defaulted<number>;
      /** Of a gauge's latest calibration. One that failed has no due date. */
      calibratedOn: string | null;
      calibrationDueOn: string | null;
      /** Failed or past its date at the last review, for the figures that have no clock. Lending goes by the dates. */
      outOfCalibration: Defaulted<number>;
      /** Awaiting a decision, so it cannot move. */
      frozen: Defaulted<number>;
      /** It is its supplier's: in stock, or sent back. */
      consigned: Defaulted<number>;
      /** Why a consigned piece became owed, for as long as it is out of the stock. */
      owedAs: ConsignmentKind | null;
    };
    /** What a movement made owed for consigned pieces. Negative where it undid that. Append-only. */
    consignmentEntry: Identified & {
      movementId: number;
      supplierId: number;
      productId: number;
      kind: ConsignmentKind;
      quantity: number;
      amount: number;
    };
    /** One gauge's calibration. The latest by date that is not withdrawn counts. */
    calibration: Identified & {
      toolId: number;
      calibratedOn: string;
      /** Null if it failed. */
      dueOn: string | null;
      result: CalibrationResult;
      certificate: string;
      note: string;
      actorName: string;
      recordedAt: number;
      withdrawnBy: string | null;
    };
    /** The ledger. Its id is its sequence. The database refuses to change or delete a row. */
    movement: Identified & {
      action: ToolAction;
      productId: number;
      quantity: number;
      /** The sum of the tools' costs, as they are after it. */
      value: number;
      /** The part of it for pieces that were consigned before it or after it. */
      consignedValue: Defaulted<number>;
      /** Null where the tools are created. */
      fromStatus: ToolStatus | null;
      fromPlace: PlaceKind | null;
      fromPlaceId: number | null;
      toStatus: ToolStatus;
      toPlace: PlaceKind;
      toPlaceId: number | null;
      actorKind: ActorKind;
      actorId: number;
      actorName: string;
      holderId: number | null;
      /** The holder's organization at the time, else the stock's. */
      orgId: number;
      reason: ReturnReason | null;
      /** Declared on a return, and final on its audit. On a consumable's take, `broken` is said of the piece that it replaces. */
      wear: Wear | null;
      note: string;
      documentKind: string | null;
      documentId: number | null;
      /** The job as it was booked. Readers use `chargedTo`, which follows a later assignment. */
      machineId: number | null;
      orderId: number | null;
      stepId: number | null;
      charge: number;
      /** It begins, continues or ends a loan that is not charged. */
      lent: Defaulted<number>;
      occurredAt: number;
      recordedAt: number;
      /** When it counts in the statement and the tool cost, if that is in a later month than it happened. */
      postedAt: number | null;
      reversesId: number | null;
      /** The fill that a load used up, and by how many. Negative where a void gave them back. */
      planId: number | null;
      planUsed: number;
    };
    /** What does not apply is 0. */
    toolTotal: {
      productId: number;
      status: ToolStatus;
      place: PlaceKind;
      placeId: number;
      orgId: number;
      holderId: number;
      quantity: number;
      /** How many of them are consigned. */
      consigned: Defaulted<number>;
      /** Of those that are ours. */
      value: number;
    };
    movementTool: {
      movementId: number;
      toolId: number;
      cost: number;
      charge: number;
      /** It was its supplier's before the movement or after it. */
      consigned: Defaulted<number>;
      /** As JSON, the tool's fields that the movement changed, with the values they had. Voiding puts them back. */
      before: string;
    };
  }
}
