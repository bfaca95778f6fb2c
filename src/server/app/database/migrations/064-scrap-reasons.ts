import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, addColumns }) => {
  await addColumns('outputReport', { scrapReason: c.text, selfCorrected: c.int });
};
