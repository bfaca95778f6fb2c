import type { Defaulted, Identified } from '../columns';

export interface RestoreTables {
  restore: Identified & {
    at: number;
    backupAt: number;
    actorName: string;
    /** The replaced file could say what was booked since the backup. */
    bookingsListed: number;
    /** As JSON, who can come in as they could in the backup. Empty where today's access was kept. */
    toReview: Defaulted<string>;
    reviewedAt: number | null;
  };
  /** What a restore took out of the books, in words, since the records that it named may be gone too. */
  lostBooking: Identified & {
    restoreId: number;
    /** The table and the row that it was. A change to an older row has no id. */
    source: string;
    sourceId: number | null;
    /** 0 for master data, which keeps no time. */
    at: number;
    /** A message's key. */
    what: string;
    subject: string;
    quantity: number | null;
    fromName: string;
    toName: string;
    personName: string;
    actorName: string;
    details: string;
    /** For master data, as JSON: values by their labels' keys. `true` shows the label alone. */
    fields: Defaulted<string>;
    entered: Defaulted<number>;
  };
}
