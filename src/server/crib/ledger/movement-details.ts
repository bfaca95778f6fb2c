import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { ledger } from '@server/stock/ledger/movements';

export async function describeMovement(reading: Reading, { id }: { id: number }) {
  const { db } = reading;
  const movement = await ledger.one(reading, id);
  const { documentKind: kind, documentId } = movement;
  const numbered = documentId !== null && (kind === 'workOrder' || kind === 'stockCount');
  const document = numbered ? await findRow(db, kind, documentId) : undefined;
  const tools = await db
    .selectFrom('movementTool as line')
    .innerJoin('tool', 'tool.id', 'line.toolId')
    .select(['tool.code', 'line.cost', 'line.charge'])
    .where('line.movementId', '=', id)
    .orderBy('tool.id')
    .execute();
  return { ...movement, documentCode: document?.code ?? null, tools };
}
