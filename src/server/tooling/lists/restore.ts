import { joined, type LostRecord } from '@server/system/backups/restore-rules';

/** A part's lines in the backup (`main`) or in the database that it replaces (`today`). */
const linesIn = (database: 'main' | 'today') => `(select group_concat(
    concat_ws(' ', step.name, 'T' || tNumber, product.materialCode, '×' || mounted,
      edges || '×' || coalesce(rtrim(rtrim(piecesPerEdge, '0'), '.'), '?'), nullif(line.note, '')),
    '; ' order by step.sequence, tNumber)
  from ${database}.toolLine as line join ${database}.operation as step on step.id = line.operationId
  join today.product as product on product.id = line.productId where step.partId = it.id)`;

export const lostToolLists: LostRecord = {
  table: 'part',
  what: 'toolList.title',
  subject: joined('it.name', 'it.drawingNumber', 'it.revision'),
  added: `${linesIn('today')} is not null`,
  edited: `${linesIn('today')} is not ${linesIn('main')}`,
  fields: { 'toolList.lost': linesIn('today') },
};
