// The database fails under a running server. replicas.test.ts has a lost commit and a database that hangs.
import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { sql } from 'kysely';
import { pino } from 'pino';
import { describe, expect, test } from 'vitest';
import { brands } from '@shared/catalogue/brands';
import { backups } from '@shared/system/backups';
import { minute } from '@shared/core/time';
import { usualFolder } from '@server/system/backups/settings';
import { onPostgres } from '../../support/databases';
import { faultyLink } from '../../support/faulty-link';
import { startShop, type Shop } from '../../support/shop';
import { hasProgram } from '../../support/programs';
import { randomFrom } from '../seeded/random';
import { seededTest } from '../seeded/seeded-run';
import { startBookings, type Answer } from './bookings';
import { inOwnProcess, shopOfToday } from './own-process';

const sizes = (usual: number, long: number) => ({ usual: { runs: 1, steps: usual }, long: { runs: 2, steps: long } });
/** The failures are meant, and would bury the run's own output. */
const log = pino({ level: 'silent' });
const causesOf = (failed: { answer?: Answer }[]) => [...new Set(failed.map(({ answer }) => answer?.error))];
const fileOf = ({ database: { location } }: Shop) => (location.kind === 'sqlite' ? location.file : '');

describe.skipIf(onPostgres())('SQLite', () => {
  // Filling a real disk would need a mount. With a limit on its pages, SQLite fails as it does on one.
  seededTest('a full database refuses bookings whole, and takes them once there is room', sizes(2, 25), async (run) => {
    const shop = await startShop({ log });
    const bookings = await startBookings(shop, run.random);
    const limitPages = (pages: number) => sql`pragma max_page_count = ${sql.lit(pages)}`.execute(shop.db);

    for (let round = 0; round < run.steps; round += 1) {
      // It never sets the limit below the present size.
      const failed = await bookings.untilFault(shop.admin, () => limitPages(1));

      expect(causesOf(failed)).toEqual(['common.error.diskFull']);
      await bookings.expectBooks(shop);
      await limitPages(1_000_000);
      await bookings.repeat(shop.admin, failed);
    }
    await bookings.expectBooks(shop);
  });

  // Here the system itself refuses to write, part of the way through a commit. Only Linux can lift the limit again.
  describe.skipIf(!hasProgram('prlimit'))('with a limit on the size of files', () => {
    const limitFiles = (pid: number | undefined, bytes: number | 'unlimited') =>
      execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);

    seededTest('a commit that is cut short leaves nothing, and needs no restart', sizes(1, 25), async (run) => {
      const shop = await shopOfToday();
      const bookings = await startBookings(shop, run.random);
      const { admin, pid } = await inOwnProcess(shop);

      for (let round = 0; round < run.steps; round += 1) {
        const cut = () => limitFiles(pid, run.random.between(1, statSync(`${fileOf(shop)}-wal`).size));
        const failed = await bookings.untilFault(admin, cut);

        expect(causesOf(failed)).toEqual(['common.error.databaseUnwritable']);
        expect(await admin.attempt(brands.list)).toMatchObject({ code: 200, total: 1 });
        await bookings.expectBooks(shop);
        limitFiles(pid, 'unlimited');
        await bookings.repeat(admin, failed);
      }
      await bookings.expectBooks(shop);

      limitFiles(pid, 100);
      expect(await admin.attempt(brands.export)).toMatchObject({ error: 'common.error.diskFull' });
      limitFiles(pid, 100_000);
      expect(await admin.attempt(backups.create)).toMatchObject({ error: 'backup.error.notWritten' });
      limitFiles(pid, 'unlimited');
      const { name } = await admin.call(backups.create, {});
      expect(readdirSync(usualFolder(fileOf(shop)))).toEqual([name]);
    });
  });

  test('while another program holds the file, reads go on and bookings wait, then are refused whole', async () => {
    const shop = await startShop({ log });
    const bookings = await startBookings(shop, randomFrom(1));
    const [refused, waiting] = [bookings.next(), bookings.next()];
    using other = new DatabaseSync(fileOf(shop));
    other.exec('begin immediate');

    expect(await bookings.send(shop.admin, refused)).toMatchObject({ error: 'common.error.databaseBusy' });

    // Now each request also has the session to extend. A read that waited for that would outlast the booking.
    shop.clock.advance(2 * minute);
    const expiry = () => shop.db.selectFrom('session').select('expiresAt').executeTakeFirstOrThrow();
    const before = await expiry();
    expect(await shop.admin.attempt(brands.list)).toMatchObject({ code: 200, total: 1 });
    other.exec('rollback');
    await expect.poll(expiry, { timeout: 20_000 }).toEqual({ expiresAt: before.expiresAt + 2 * minute });
    await bookings.expectBooks(shop);

    other.exec('begin immediate');
    const answer = bookings.send(shop.admin, waiting);
    await shop.admin.call(brands.list, {});
    other.exec('rollback');
    expect(await answer).toMatchObject({ code: 200 });
    await bookings.repeat(shop.admin, [{ booking: refused }]);
    await bookings.expectBooks(shop);
  });
});

describe.skipIf(!onPostgres())('PostgreSQL', () => {
  seededTest(
    'bookings that it leaves half done are refused clearly, and can be repeated',
    sizes(2, 25),
    async (run) => {
      const direct = await startShop();
      const { location } = direct.database;
      const link = await faultyLink(location.kind === 'postgres' ? location.url : '');
      const shop = await startShop({ location: link.location, log });
      const bookings = await startBookings(shop, run.random);

      for (let round = 0; round < run.steps; round += 1) {
        const failed = await bookings.untilFault(shop.admin, link.cut);

        for (const cause of causesOf(failed))
          expect(['common.error.databaseUnreachable', 'desktop.error.unknownOutcome']).toContain(cause);
        link.mend();
        await bookings.repeat(shop.admin, failed);
        await bookings.expectBooks(direct);
      }
    },
  );

  // The real ones would need a mount or a standby, so a trigger raises PostgreSQL's own error in mid-booking.
  test.each([
    ['disk_full', 'common.error.diskFull'],
    ['io_error', 'common.error.databaseUnwritable'],
    ['read_only_sql_transaction', 'common.error.databaseReadOnly'],
  ])('the error %s refuses bookings whole, until it is mended', async (condition, cause) => {
    const shop = await startShop({ log });
    const bookings = await startBookings(shop, randomFrom(1));
    const run = (statement: string) => sql.raw(statement).execute(shop.db);
    await run(`create function fail() returns trigger language plpgsql as $$ begin raise ${condition}; end $$`);

    const failed = await bookings.untilFault(shop.admin, () =>
      run('create trigger fail before insert on "operationLog" execute function fail()'),
    );

    expect(causesOf(failed)).toEqual([cause]);
    await bookings.expectBooks(shop);
    await run('drop function fail cascade');
    await bookings.repeat(shop.admin, failed);
    await bookings.expectBooks(shop);
  });
});
