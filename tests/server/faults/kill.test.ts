import { expect } from 'vitest';
import { checkDatabaseFile } from '@server/core/db/sqlite-files';
import { onPostgres } from '../../support/databases';
import { seededTest } from '../seeded/seeded-run';
import { startBookings } from './bookings';
import { inOwnProcess, shopOfToday } from './own-process';

// On PostgreSQL, replica-processes.test.ts also kills a server in the usual run.
const sizes = { usual: { runs: 1, steps: onPostgres() ? 1 : 2 }, long: { runs: 1, steps: 100 } };

seededTest('a server that is killed under writes loses none, and books no repeat twice', sizes, async (run) => {
  const shop = await shopOfToday();
  const bookings = await startBookings(shop, run.random);
  // With no other connection to the file, each start has to recover it by itself.
  await shop.database.close();

  let server = await inOwnProcess(shop);
  for (let kill = 1; kill <= run.steps; kill += 1) {
    const { admin, stop } = server;
    const failed = await bookings.untilFault(admin, () => stop('SIGKILL'));
    run.note(
      `kill ${kill} after ${bookings.count()} answers, without ${failed.map(({ booking }) => booking.key).join()}`,
    );
    expect(failed.filter(({ answer }) => answer)).toEqual([]);

    server = await inOwnProcess(shop);
    await bookings.repeat(server.admin, failed);
  }
  await server.stop('SIGKILL');

  const { location } = shop.database;
  await bookings.expectBooks(await shopOfToday(location));
  if (location.kind === 'sqlite') expect(() => checkDatabaseFile(location.file)).not.toThrow();
});
