import type { Migration } from '../ddl';

export const migrate: Migration = async ({ index }) => {
  await index('movement', 'note', "action = 'receive' and note <> ''");
};
