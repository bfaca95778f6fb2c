import type { Editable } from '@server/core/db/columns';

declare module '@server/core/db/schema' {
  interface Tables {
    /** What an organization's wall screen shows, as JSON. */
    wallLayout: Editable & { orgId: number; layout: string };
  }
}
