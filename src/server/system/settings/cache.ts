import type { ColumnDefinition } from '@shared/core/api/column-choices';
import { builtInParameters, type ParameterValues } from '@shared/system/parameters';
import type { Settings } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import type { EventHub } from '@server/core/events';

declare module '@server/core/context' {
  interface Settings extends ParameterValues {}
}

/** How long a value changed behind the server's back, in the database itself, can go unnoticed. */
const lifetime = 60_000;

export async function loadSettings(db: Db): Promise<Settings> {
  const stored = new Map(
    (await db.selectFrom('parameter').select(['key', 'value']).execute()).map((row) => [row.key, row.value]),
  );
  const entries = Object.entries(builtInParameters).map(([name, { key, schema, initial }]) => {
    const parsed = schema.safeParse(stored.get(key));
    return [name, parsed.success ? parsed.data : schema.parse(initial)];
  });
  const defined = await db.selectFrom('tableChoice').selectAll().where('kind', '=', 'definition').execute();
  const tableDefinitions = Object.fromEntries(
    defined.map(({ tableName, columns }) => [tableName, JSON.parse(columns) as ColumnDefinition[]]),
  );
  return { ...Object.fromEntries(entries), tableDefinitions } as Settings;
}

/** The built-in parameters and the table definitions, which every request needs. Publishing either's topic clears it. */
export function settingsCache(db: Db, events: EventHub): () => Promise<Settings> {
  let cached: { settings: Promise<Settings>; until: number } | undefined;
  const clear = () => void (cached = undefined);
  events.subscribe((changes) => changes.some(({ topic }) => topic === 'parameter' || topic === 'table') && clear());

  return () => {
    if (!cached || cached.until < performance.now()) {
      cached = { settings: loadSettings(db), until: performance.now() + lifetime };
      cached.settings.catch(clear);
    }
    return cached.settings;
  };
}
