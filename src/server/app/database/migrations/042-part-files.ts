import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, primaryKey }) => {
  await table('partFile', {
    ...c.editable,
    partId: c.partOf('part'),
    kind: c.key,
    operationId: `${c.maybeRef('operation')} on delete set null`,
    operationName: c.text,
    name: c.key,
    type: c.key,
    size: c.int,
    pages: c.int,
    digest: c.key,
    addedBy: c.text,
    addedAt: c.time,
    withdrawnBy: c.text,
    withdrawnAt: c.maybeTime,
  });
  await index('partFile', 'partId');
  await index('partFile', 'operationId');
  await table(
    'partFileChunk',
    { fileId: c.partOf('partFile'), sequence: c.int, bytes: c.bytes },
    primaryKey('fileId, sequence'),
  );
};
