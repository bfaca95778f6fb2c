import type { CostGrouping } from '@shared/tooling/cost';
import type { Defaulted, Identified } from '@server/core/db/columns';

export interface MonthTables {
  /** A month that has ended and whose bounds are fixed, because it was closed or the time zone changed. */
  month: Identified & {
    /** Such as `2026-03`. */
    name: string;
    beginAt: number;
    /** The first instant of the next month. */
    endAt: number;
    timeZone: string;
    closedAt: number | null;
    /** Empty when it closed by itself. */
    closedBy: Defaulted<string>;
    /** Reopened, so that only a person closes it again. */
    heldOpen: Defaulted<number>;
  };
  monthEvent: Identified & {
    monthId: number;
    action: 'closed' | 'reopened';
    /** Empty when it closed by itself. */
    actorName: string;
    reason: Defaulted<string>;
    at: number;
  };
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
    categoryName: string;
    /** The ids of its category and those above, such as `,4,1,`. */
    categoryPath: string;
  };
  /** A row of a closed month's tool cost, as it was named. */
  monthName: { monthId: number; kind: CostGrouping; namedId: number; name: string; detail: string };
}
