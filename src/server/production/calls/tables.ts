import type { CallKind, CallStatus } from '@shared/production/calls';
import type { Defaulted, Editable, Identified } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    /** A call for help from a machine. It outlives the people whom it names, so their ids are not foreign keys. */
    helpCall: Identified & {
      machineId: number;
      kind: CallKind;
      status: Defaulted<CallStatus>;
      note: Defaulted<string>;
      callerId: number;
      callerName: string;
      calledAt: number;
      escalatedAt: number | null;
      answererId: number | null;
      answererName: Defaulted<string>;
      answeredAt: number | null;
      closerName: Defaulted<string>;
      /** When it was resolved or withdrawn. A machine has one open call of a kind. */
      closedAt: number | null;
      result: Defaulted<string>;
      /** For a fault: the span of the machine's log that held when it was called. */
      stateBeforeId: number | null;
    };
    /** A kind without a row follows the ready rule. The ids are joined by commas. */
    callRule: Editable & { kind: CallKind; roleIds: string; higherRoleIds: string; minutes: number };
  }
}
