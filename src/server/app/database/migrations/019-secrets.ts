import type { Migration } from '../ddl';

export const migrate: Migration = async ({ types: c, run, addColumns, unique }) => {
  await addColumns('user', { badgeHash: c.text, pinKeyCopy: c.text });
  await unique('user', 'badgeHash', `"badgeHash" <> ''`);
  await addColumns('device', { wrongTries: c.int, firstWrongAt: c.maybeTime });
  // It was stored as off in every factory, whether or not anyone had chosen that.
  await run(`update parameter set value = 'true' where key = 'cutter.counter.needsPin'`);
  // Whoever hears of a failed backup also hears of the secrets that a restore leaves to enter again.
  await run(`update recipient set kinds = replace(kinds, 'backupFailed', 'backupFailed,channelSecret,pinsLocked')`);
};
