import type { CheckKind, CheckResult } from '@shared/production/checks';
import type { Defaulted, Identified } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    /** In the order of their ids. A changed list gets new ones, so that no value is judged by limits that were not shown. */
    dimension: Identified & {
      operationId: number;
      name: string;
      tolerance: string;
      low: string | null;
      high: string | null;
      unit: string;
      gauge: string;
    };
    pieceCheck: Identified & {
      kind: CheckKind;
      result: CheckResult | null;
      orderId: number;
      stepId: number;
      machineId: number | null;
      /** A first piece is also seen by the workshop that its machine belonged to. */
      orgId: number | null;
      /** Whose pieces were inspected. */
      reportId: number | null;
      /** The lot's inspection that it holds the values of. It is voided when that is. */
      bookingId: number | null;
      quantity: number;
      accepted: Defaulted<number>;
      rework: Defaulted<number>;
      rejected: Defaulted<number>;
      /** A JSON list of values from the defect dictionary. */
      defects: Defaulted<string>;
      /** A JSON list of `Measurement`, with its own copy of each tolerance. */
      measurements: Defaulted<string>;
      concession: Defaulted<string>;
      checkedAt: number;
      actorId: number | null;
      actorName: string;
      bookedAt: number;
      note: string;
      voidedAt: number | null;
      voidReason: Defaulted<string>;
    };
    firstPieceRequest: Identified & {
      stepId: number;
      machineId: number;
      /** The set-up changed at `askedAt`, so no earlier pass covers later work. */
      again: number;
      askedAt: number;
      actorName: string;
      note: string;
      /** The take of the tool that caused it. Its `note` is then that tool's name. */
      takeId: number | null;
      /** The check that answered it. */
      checkId: number | null;
    };
  }
}
