import { sql } from 'kysely';
import { readSizes } from '@shared/catalogue/read-sizes';
import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, tx, addColumns }) => {
  const mm = c.maybeReal;
  const lengths = { diameter: mm, cornerRadius: mm, cuttingLength: mm, overallLength: mm };
  const columns = { ...lengths, flutes: c.maybeInt, cuttingEdges: c.maybeInt, thread: c.text };
  await addColumns('product', columns);

  const { rows } = await sql<{ id: number; specification: string }>`select id, specification from product`.execute(tx);
  for (const { id, specification } of rows) {
    const stated = Object.entries(readSizes(specification).sizes).filter(([key, value]) => value && key in columns);
    const values = stated.map(([key, value]) => sql`${sql.id(key)} = ${value}`);
    if (values.length > 0) await sql`update product set ${sql.join(values)} where id = ${id}`.execute(tx);
  }
};
