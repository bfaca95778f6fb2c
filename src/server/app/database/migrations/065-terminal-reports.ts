import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, table, index, unique }) => {
  await table('terminalReport', {
    id: c.id,
    authorId: c.partOf('user'),
    key: c.key,
    status: c.key,
    lotCode: c.maybeText,
    label: c.text,
    form: c.text,
    cause: c.text,
    startAt: c.maybeTime,
    madeAt: c.maybeTime,
  });
  await unique('terminalReport', 'authorId, key');
  await index('terminalReport', 'authorId, status');
};
