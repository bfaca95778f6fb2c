import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, addColumns, index }) => {
  await addColumns('movement', { wear: c.maybeText });
  await addColumns('tool', { wear: c.maybeText });
  await addColumns('firstPieceRequest', { takeId: c.maybeInt });
  await index('movement', 'wear, occurredAt', `wear = 'broken'`);
  await index('tool', 'wear, returnedAt', `wear = 'broken'`);
  await index('tool', 'productId, status, wear', `wear = 'good'`);
  await index('firstPieceRequest', 'takeId', '"takeId" is not null');
};
