import type { CostGrouping } from '@shared/tooling/cost';

declare module '@server/core/db/schema' {
  interface Tables {
    /** A row of a closed month's tool cost, as it was named. */
    monthName: { monthId: number; kind: CostGrouping; namedId: number; name: string; detail: string };
  }
}
