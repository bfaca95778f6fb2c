import type { EventStatus, EventType } from '@shared/cabinet-link/cabinet-events';
import type { SlotEvent } from '@shared/cabinet-link/protocol';
import type { Defaulted, Identified } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    /** A main cabinet may connect while it has one. A `simulated` one lasts only as long as the demo's simulation. */
    cabinetSecret: { cabinetId: number; hash: string; issuedAt: number; simulated: Defaulted<number> };
    /** How far one of a cabinet's sequences is stored, and when its last event occurred. */
    cabinetStream: { cabinetId: number; stream: string; seq: Defaulted<number>; occurredAt: Defaulted<number> };
    /** What a cabinet sent, and what became of it. A refused message has no place in a sequence. */
    cabinetEvent: Identified & {
      cabinetId: number;
      stream: Defaulted<string>;
      seq: number | null;
      type: EventType;
      status: EventStatus;
      slotId: number | null;
      userId: number | null;
      quantity: number | null;
      payload: Defaulted<string>;
      /** A message, as JSON. */
      cause: Defaulted<string>;
      occurredAt: number;
      at: number;
      resolverName: Defaulted<string>;
      resolvedAt: number | null;
      note: Defaulted<string>;
    };
    /** A door that the console opened. `cabinetId` is the main cabinet, which has the link. */
    slotOpening: Identified & {
      cabinetId: number;
      slotId: number;
      userId: number;
      /** The first and the last of the movements that it was opened for. */
      movementId: number | null;
      lastMovementId: number | null;
      change: Defaulted<number>;
      report: SlotEvent['type'] | null;
      sent: Defaulted<number>;
      reported: Defaulted<number>;
      at: number;
    };
  }
}
