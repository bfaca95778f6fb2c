import { toolLists } from '@shared/tooling/tool-lists';
import { productNameColumns } from '@server/catalogue/products';
import type { Reading } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import { read, write } from '@server/core/endpoint';
import { found } from '@server/core/refusal';
import { saveList } from './save-list';

async function listOf({ db }: Reading, { id }: { id: number }) {
  const { version } = found(await findRow(db, 'part', id));
  const lines = await db
    .selectFrom('toolLine')
    .innerJoin('operation', 'operation.id', 'toolLine.operationId')
    .innerJoin('product', 'product.id', 'toolLine.productId')
    .selectAll('toolLine')
    .select(['operation.sequence', 'operation.name as operationName', ...productNameColumns, 'product.materialCode'])
    .where('operation.partId', '=', id)
    .orderBy('operation.sequence')
    .orderBy('toolLine.tNumber')
    .execute();
  return { id, version, lines };
}

export const toolListEndpoints = [
  read(toolLists.get, listOf),
  write(toolLists.save, async (work, list) => {
    await saveList(work, list);
    return listOf(work, list);
  }),
];
