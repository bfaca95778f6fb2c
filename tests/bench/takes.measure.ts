import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { hour } from '@shared/core/time';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { pairedDevices } from '@shared/system/pairing';
import { limits } from '@shared/tooling/limits';
import { digest } from '@server/core/auth/secrets';
import { clientOver } from '../support/client';
import { listenTo } from '../support/events';
import { inDatabase } from '../support/server-process';
import { startFactory } from './factory';
import { percentile, report, timed } from './figures';

const [clients, screens] = [50, 20];
const [warmUp, measured] = [3000, 15_000];

/** One row per transaction, as durably as the server writes, on the same disk. */
function bareCommitRate(folder: string) {
  using database = new DatabaseSync(join(folder, 'bare.sqlite'));
  database.exec('pragma journal_mode = wal; pragma synchronous = full; create table row (id integer primary key)');
  const insert = database.prepare('insert into row default values');
  let commits = 0;
  for (const end = performance.now() + 3000; performance.now() < end; commits += 1) insert.run();
  return commits / 3;
}

/** Signs the first people in as operators, without the cost of their passwords. */
function operatorTokens(file: string) {
  return Array.from({ length: clients }, (_, index) => {
    const [userId, token] = [index + 2, randomUUID()];
    inDatabase(file, "insert into userRole (userId, roleId) select ?, id from role where key = 'operator'", userId);
    const session = [digest(token), userId, Date.now(), Date.now() + 3_600_000];
    inDatabase(file, 'insert into session (tokenHash, userId, createdAt, expiresAt) values (?, ?, ?, ?)', ...session);
    return token;
  });
}

const agent = new Agent({ keepAlive: true });

/** Plain HTTP, since `fetch` would take much of the machine from the server. */
const take = (url: string, token: string, slotId: number) =>
  new Promise<string>((answered, failed) => {
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'idempotency-key': randomUUID(),
    };
    request(`${url}/api${tools.take.path}`, { method: 'POST', headers, agent }, (reply) => answered(text(reply)))
      .on('error', failed)
      .end(JSON.stringify({ slotId, quantity: 1 }));
  });

/** Each of those operators runs one of the open orders' first operations, so that their takes have a job to go to. */
function startJobs(file: string) {
  const jobs = `select id, 1 + row_number() over (order by id) as userId from productionPlan
    where good = 0 and stepId % 2 = 1 order by id limit ${clients}`;
  const update = `update productionPlan set operatorId = job.userId, startAt = ?, endAt = ?
    from (${jobs}) as job where job.id = productionPlan.id`;
  inDatabase(file, update, Date.now() - hour, Date.now() + 3 * hour);
}

async function rush(withLists: boolean) {
  const { admin, url, send, folder, sizes, stop } = await startFactory(1);
  const file = join(folder, 'factory.sqlite');
  const tokens = operatorTokens(file);
  startJobs(file);
  // A factory's first list brings this rule with it.
  if (withLists) await admin.call(limits.add, { kind: 'allowance', effect: 'warn', margin: 20 });
  else inDatabase(file, 'delete from toolLine');
  const bare = bareCommitRate(folder);

  // Half show the whole factory, and the others one workshop each. Each asks again whenever it is told of a change.
  const refreshes = Array.from({ length: screens }, () => 0);
  for (const index of refreshes.keys()) {
    const orgId = index % 2 ? 2 + (index >> 1) : 1;
    const screen = clientOver(
      send,
      (await admin.call(pairedDevices.pairOwn, { name: `Screen ${index}`, orgId })).token,
    );
    const state = { asking: false, behind: false };
    async function refresh() {
      state.behind = true;
      if (state.asking) return;
      for (state.asking = true; state.behind; refreshes[index] += 1) {
        state.behind = false;
        await screen.call(wall, {});
      }
      state.asking = false;
    }
    const next = await listenTo(screen);
    void (async () => {
      while (await next()) refresh().catch(() => undefined);
    })().catch(() => undefined);
  }

  const [waits, errors]: [number[], string[]] = [[], []];
  const from = performance.now() + warmUp;
  let made = 0;
  await Promise.all(
    tokens.map(async (token) => {
      while (performance.now() < from + measured) {
        const slotId = 1 + (((made += 1) * 7919) % sizes.slots);
        const { result, time } = await timed(() => take(url, token, slotId));
        if (!result.startsWith('{"code":200')) errors.push(result);
        else if (performance.now() >= from) waits.push(time);
      }
    }),
  );
  const rate = waits.length / ((performance.now() - from) / 1000);

  expect(errors.slice(0, 3)).toEqual([]);
  expect(inDatabase(file, 'select count(*) as count from movement')).toEqual([{ count: sizes.movements + made }]);
  expect((await admin.call(stockCheck)).differences).toEqual([]);
  await stop('SIGTERM');
  const pace = ((warmUp + measured) / 1000 / Math.min(...refreshes)).toFixed(1);
  const beside = `bare commits ${Math.round(bare)}/s; no errors; 95th percentile ${Math.round(percentile(waits, 0.95))} ms; the slowest screen refreshed every ${pace} s`;
  return { rate, beside };
}

test('Takes', async () => {
  const [plain, listed] = [await rush(false), await rush(true)];
  report('Durable takes from 50 clients, with 20 screens', plain.rate, { least: 300 }, '/s', plain.beside);
  const beside = `${Math.round(listed.rate)}/s; ${listed.beside}`;
  report('  with tool lists and an allowance, against that', listed.rate / plain.rate, { least: 0.9 }, 'times', beside);
});
