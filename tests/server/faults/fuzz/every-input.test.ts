// Each round sends every route a valid input and an invalid one, in a new order.
import { isDeepStrictEqual } from 'node:util';
import { describe, expect } from 'vitest';
import { routeKey, type Route } from '@shared/core/api/route';
import { channels } from '@shared/alarms/channels';
import { stockCheck } from '@shared/stock/stock-check';
import { languages } from '@shared/core/i18n/languages';
import { backups } from '@shared/system/backups';
import { endpoints } from '@server/app/modules';
import { postgresFolder } from '../../../../build/setup/postgres.mjs';
import { picture } from '../../../fixtures/stored';
import { onPostgres, scratchFolder } from '../../../support/databases';
import { startMailServer, startRobot } from '../../../support/far-ends';
import { isLong } from '../../../support/long-run';
import { fileOf } from '../../../support/sheets';
import { seededTest } from '../../seeded/seeded-run';
import { oddTexts, oddTimes } from './bad-values';
import { inputMaker } from './inputs';
import { knownRows, type Fields } from './known-rows';
import { startTwins, type Caller } from './twins';
import { asJson, type Answer } from './wire';

const routes = endpoints.map(({ route }) => route);
const sizes = { usual: { runs: 1, steps: 1 }, long: { runs: 3, steps: 5 } };

/** Backups are SQLite's alone, and the rest answer with something random or measured. */
const differsByDesign = (route: Route) =>
  route.path === backups.state.path ||
  [
    'POST /auth/device/code',
    'POST /cutter-tool/cabinet/:id/secret',
    'POST /system/api-key',
    'POST /system/api-key/export',
    'POST /system/user/badges',
    'POST /system/online/export',
    'POST /system/operlog/export',
  ].includes(routeKey(route));

/** The logs can be filtered and sorted by how long something took. */
const goesByDuration = (input: Fields) => 'costTime' in input || input.orderByColumn === 'costTime';

/** The first place at which two answers differ. */
function differenceOf(one: unknown, other: unknown, at = ''): string | undefined {
  if (isDeepStrictEqual(one, other)) return undefined;
  if (!(one instanceof Object && other instanceof Object)) return `${at}: ${asJson(one)} or ${asJson(other)}`;
  const names = [one, other].flatMap(Object.keys);
  return names.map((name) => differenceOf(one[name], other[name], `${at}.${name}`)).find(Boolean);
}

/** Whatever would make the server connect or write a file is pointed at this test's own. */
async function confiner() {
  const [{ settings: mail }, { webhook }, folder] = [await startMailServer(), await startRobot(), scratchFolder()];
  const pinned = new Map<Route, Fields>([
    [channels.saveMail, { host: mail.host, port: mail.port }],
    [channels.saveGroup, { webhook }],
    [backups.configure, { folder }],
  ]);
  return (route: Route, input: Fields) => ({ ...input, ...pinned.get(route) });
}

// The run on PostgreSQL has SQLite beside it.
// It compares the two databases' answers, so it runs in one project only.
describe.skipIf(!isLong || (!onPostgres() && postgresFolder()))('inputs made from the schemas', () => {
  seededTest('none fails the server, and both databases answer alike', sizes, async ({ random, steps }) => {
    const [twins, confined] = [await startTwins(), await confiner()];
    const known = knownRows(random);
    const faults: string[] = [];
    const succeeded = new Set<Route>();
    const headersByPath = new Map<string, unknown[][]>();
    let sent = 0;

    function fileFor({ path }: Route) {
      const subject = path.replace(/\/import.*/, '');
      const [headers = [], ...rows] = headersByPath.get(subject) ?? [];
      if (headers.length === 0 || random.chance(0.1))
        return fileOf(
          random.pick([picture, picture, Buffer.from('PK\x03\x04'), Buffer.alloc(0)]),
          random.pick(oddTexts),
        );
      const odd = () =>
        random.pick([...oddTexts, ...oddTimes, 'a\0b', 'x'.repeat(600), 0, -1, 0.5, 2 ** 31, 1e300, true]);
      const row = random.pick(rows) ?? [];
      return fileOf([headers, headers.map((_, column) => (random.chance(0.15) ? odd() : row[column]))]);
    }

    async function send(caller: Caller, route: Route, input: Fields) {
      const { answers, logged } = await twins.ask(caller, route, confined(route, input), random.pick(languages));
      const [first, second = first]: Answer[] = answers;
      const failed = answers.find(({ code }) => ![200, 400, 401, 403, 404].includes(code));
      // Any other answer is neither compared nor learned from, or a seed would not repeat its run.
      const repeats = !differsByDesign(route) && !goesByDuration(input);
      const fault = failed
        ? `${failed.code} ${failed.error} ${logged.slice(0, 600)}`
        : repeats && differenceOf(first, second);
      sent += 1;
      if (fault) faults.push(`${sent}. ${caller} ${routeKey(route)} ${asJson(input).slice(0, 400)} → ${fault}`);
      if (first.code !== 200) return false;
      succeeded.add(route);
      // An export has the columns of its import, so its rows make files that get past the first checks.
      if (first.sheets?.[0][1] && route.path.endsWith('/export'))
        headersByPath.set(route.path.slice(0, -7), first.sheets[0]);
      if (!first.sheets && repeats) known.learn(route, first);
      return true;
    }

    const inputs = inputMaker(random, known, fileFor);
    for (const route of routes.filter((one) => one.method === 'GET' && 'table' in one))
      if (route.input.safeParse({}).success) await send('admin', route, {});
    for (let round = 0; round < steps; round += 1) {
      const shuffled = routes
        .map((route) => ({ route, place: random.between(0, 1e9) }))
        .sort((a, b) => a.place - b.place);
      for (const { route } of shuffled) {
        const caller = random.chance(0.8) ? 'admin' : 'foreman';
        // A write has many rules to get past, so it is tried until it does.
        for (let tries = 12; tries > 0; tries -= 1)
          if (await send(caller, route, inputs.valid(route, random.pick([0, 0.1, 0.4])))) break;
        const fieldCount = Object.keys(route.input.shape).length;
        for (let left = Math.min(fieldCount, 3); left > 0; left -= 1) await send(caller, route, inputs.invalid(route));
      }
    }

    console.log(`${sent} requests; ${succeeded.size} of ${routes.length} routes succeeded at least once`);
    expect(faults.slice(0, 10)).toEqual([]);
    expect(succeeded.size / routes.length, 'valid inputs get past the checks').toBeGreaterThan(0.8);
    for (const { given } of twins.shops) {
      const checker = await given.user({ role: 'admin' });
      expect((await checker.call(stockCheck, {})).differences).toEqual([]);
    }
  });
});
