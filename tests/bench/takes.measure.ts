import { randomUUID } from 'node:crypto';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { wall } from '@shared/boards/wall';
import { hour } from '@shared/core/time';
import { stockCheck } from '@shared/stock/stock-check';
import { tools } from '@shared/crib/tools';
import { pairedDevices } from '@shared/system/pairing';
import { limits, type LimitKind } from '@shared/tooling/limits';
import { digest } from '@server/core/auth/secrets';
import { clientOver } from '../support/client';
import { listenTo } from '../support/events';
import { inDatabase } from '../support/server-process';
import { startFactory } from './factory';
import { percentile, report, timed } from './figures';

const [clients, screens] = [50, 20];
/** The first round warms up. */
const [rounds, takesInRound] = [18, 10];
const listLength = 6;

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

/** Each of those operators runs an open order's second operation, whose list has the products of six slots. */
function startJobs(file: string) {
  const jobs = `select id, 1 + row_number() over (order by id) as userId from productionPlan
    where good = 0 order by id limit ${clients}`;
  const update = `update productionPlan set operatorId = job.userId, startAt = ?, endAt = ?
    from (${jobs}) as job where job.id = productionPlan.id returning stepId`;
  expect(inDatabase(file, update, Date.now() - hour, Date.now() + 3 * hour)).toHaveLength(clients);
  const list = `update toolLine set mounted = 1, edges = 1, piecesPerEdge = 1,
      productId = (select productId from slot where id = (job.userId - 2) * ${listLength} + tNumber)
    from (${jobs}) as job join productionPlan as plan on plan.id = job.id join orderStep as step on step.id = plan.stepId
    where step.operationId = toolLine.operationId`;
  inDatabase(file, list);
}

/** Two takes in three are of a product on the client's list. Each product lies in two slots, half the factory apart. */
function slotOf(client: number, turn: number, slots: number) {
  const listed = turn - Math.floor(turn / 3);
  const own = 1 + client * listLength + (listed % listLength) + (Math.floor(listed / listLength) % 2) * (slots / 2);
  return turn % 3 < 2 ? own : clients * listLength + 1 + Math.floor(turn / 3) * clients + client;
}

/** Without rules, the factory has no tool lists either. */
async function startRush(...rules: { kind: LimitKind }[]) {
  const { admin, url, send, folder, sizes, stop } = await startFactory(1);
  const file = join(folder, 'factory.sqlite');
  const tokens = operatorTokens(file);
  startJobs(file);
  for (const rule of rules) await admin.call(limits.add, { ...rule, effect: 'stop' });
  if (rules.length === 0) inDatabase(file, 'delete from toolLine');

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
  async function takeAll(token: string, client: number, round: number) {
    for (let turn = round * takesInRound; turn < (round + 1) * takesInRound; turn += 1) {
      const { result, time } = await timed(() => take(url, token, slotOf(client, turn, sizes.slots)));
      if (!result.startsWith('{"code":200')) errors.push(result);
      else if (round > 0) waits.push(time);
    }
  }
  const times: number[] = [];
  async function rush(round: number) {
    times.push((await timed(() => Promise.all(tokens.map((token, client) => takeAll(token, client, round))))).time);
    // The screens catch up, and not in another factory's time.
    await setTimeout(500);
  }

  async function end() {
    const made = clients * rounds * takesInRound;
    expect(errors.slice(0, 3)).toEqual([]);
    expect(inDatabase(file, 'select count(*) as count from movement')).toEqual([{ count: sizes.movements + made }]);
    const [{ charged }] = inDatabase(
      file,
      'select count(stepId) as charged from movement where id > ?',
      sizes.movements,
    );
    expect(charged).toBeGreaterThanOrEqual((made * 2) / 3);
    expect((await admin.call(stockCheck)).differences).toEqual([]);
    await stop('SIGTERM');
    const seconds = (some: number[]) => some.reduce((sum, time) => sum + time, 0) / 1000;
    const pace = (seconds(times) / Math.min(...refreshes)).toFixed(1);
    const beside = `no errors; 95th percentile ${Math.round(percentile(waits, 0.95))} ms; the slowest screen refreshed every ${pace} s`;
    return { rate: waits.length / seconds(times.slice(1)), times: times.slice(1), beside };
  }
  return { folder, rush, end };
}

test('Takes', async () => {
  const allowance = { kind: 'allowance', margin: 20 } as const;
  const weekly = { kind: 'period', measure: 'piecesEach', period: 'week', pieces: 50 } as const;
  const factories = [await startRush(), await startRush(allowance), await startRush(allowance, weekly)];
  // By turns, so that a change in the machine's speed meets them all.
  for (let round = 0; round < rounds; round += 1)
    for (const { rush } of round % 2 ? factories.toReversed() : factories) await rush(round);
  const bare = `bare commits ${Math.round(bareCommitRate(factories[0].folder))}/s`;
  const [plain, ...others] = await Promise.all(factories.map(({ end }) => end()));
  report(
    'Durable takes from 50 clients, with 20 screens',
    plain.rate,
    { least: 300 },
    '/s',
    `${bare}; ${plain.beside}`,
  );
  for (const [index, name] of ['with tool lists and an allowance', 'with a weekly limit too'].entries()) {
    const { rate, times } = others[index];
    const byRound = plain.times.map((time, round) => time / times[round]);
    const quartiles = [0.25, 0.5, 0.75].map((share) => percentile(byRound, share).toFixed(2)).join(', ');
    const beside = `${Math.round(rate)}/s; the rounds' quartiles ${quartiles}; ${others[index].beside}`;
    report(`  ${name}, against that`, rate / plain.rate, { least: 0.9 }, 'times', beside);
  }
});
