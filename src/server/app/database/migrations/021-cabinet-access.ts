import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, addColumns }) => {
  await addColumns('cabinet', {
    allowsPlain: c.int,
    plainRefused: c.int,
    wrongTries: c.int,
    firstWrongAt: c.maybeTime,
  });
};
