import type { ToolCondition } from '@shared/stock/tool-flow';
import type { Wear } from '@shared/stock/wear';
import type { Identified } from '@server/core/db/schema';

/** Those tools of one take that went to one operation and fared alike. */
export interface Taken {
  takeId: number;
  operationId: number;
  machineId: number | null;
  productId: number;
  at: number;
  tools: number;
  /** Set when the take may as well have been for another operation: the part of it that counts for this one. */
  share: number | null;
  /** The take did not name this operation. */
  inferred: number;
  /** As they were when they were taken. */
  condition: ToolCondition;
  /** The take said that the consumable before it broke. Only its first row has this. */
  replacesBroken: number;
  wear: Wear | null;
  returnedAt: number | null;
  /** Only for a used tool and one that came back still good, whose life goes on from one take to another. */
  toolId: number | null;
}

/** The tools of one product that were drawn together, and what was made until the next were drawn. */
export interface Stint {
  operationId: number;
  productId: number;
  /** Where it began. */
  machineId: number;
  /** Its first take. */
  takeId: number;
  /** A tool that goes on from an earlier stint of the operation keeps that one's. `used` has an unknown past. */
  condition: ToolCondition;
  startAt: number;
  /** Null while it is open: its tools are still in use, or its output has not all been reported. */
  endAt: number | null;
  /** Single tools, not sets. A shared take makes it a fraction. */
  tools: number;
  /** Good and scrap. */
  pieces: number;
  /** The pieces that still-good tools brought from earlier stints, less those that they took with them from this one. */
  carried: number;
  /** How many of its tools came from takes that did not name the operation. */
  inferred: number;
  broken: number;
  chipped: number;
  /** Returned still good. Their lives have not ended. */
  good: number;
  /** It tells of a life: its tools were used up, not kept as a reserve, and nothing else made its pieces. */
  counts: number;
}

declare module '@server/core/db/schema' {
  interface Tables {
    /** Which operation each take was for. Its rows are replaced when that is worked out again. */
    usageTake: Identified & Taken;
    /** Finished stints. Append-only: one that no longer holds gets a row with the opposite figures. */
    toolUsage: Identified & Stint & { endAt: number; reversesId: number | null };
    /** As JSON, an operation's sums and open stints. It has no row while its `toolUsage` is behind. */
    operationLife: { operationId: number; summary: string };
    /** Up to which row of each journal the three tables above are up to date. */
    usageMark: { journal: 'movement' | 'chargeAssignment' | 'productionEvent'; lastId: number };
  }
}
