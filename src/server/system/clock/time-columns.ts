// Time columns are found in the schema by name. A module declares only those of its own that are special.
import type { Reading } from '@server/core/context';
import type { Tables } from '@server/core/db/schema';
import { tableShapes } from '@server/core/db/table-shapes';
import type { HasModules } from '@server/core/module';
import type { Column } from '../declarations';

declare module '@server/core/module' {
  interface Module {
    times?: {
      /** When bookings were entered, in tables that are only added to. Their ids give the true order, whatever the clock said. */
      journals?: readonly Column[];
      /** When other bookings were entered. */
      bookings?: readonly Column[];
      /** Times that are not read from the clock, such as a plan's. They may rightly lie in the future. */
      planned?: readonly Column[];
      /** Tables that sign-ins and the server's own upkeep date, even with nothing booked. */
      upkeep?: readonly (keyof Tables)[];
    };
  }
}

export type TimeColumn = readonly [table: string, column: string];

export const declaredTimes = ({ modules }: HasModules, role: 'journals' | 'bookings' | 'planned') =>
  modules.flatMap(({ times }): readonly TimeColumn[] => times?.[role] ?? []);

/** A column that holds an instant is named `at` or `until`, or ends in `At`. */
export const isTime = (name: string) => /^(at|until)$|[a-z]At$/.test(name);

const isDeadline = (name: string) => /^(dueAt|nextAt)$|xpiresAt$/.test(name);

/** Every column that says when something happened. */
export async function pastTimeColumns(reading: Pick<Reading, 'db' | 'modules'>): Promise<TimeColumn[]> {
  const planned = new Set(declaredTimes(reading, 'planned').map(String));
  return [...(await tableShapes(reading.db))]
    .flatMap(([table, columns]) => [...columns.keys()].filter(isTime).map((column): TimeColumn => [table, column]))
    .filter(([table, column]) => table !== 'booksTime' && !isDeadline(column) && !planned.has(String([table, column])));
}
