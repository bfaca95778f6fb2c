// The lists and boards again, on the large factory: for someone who sees one workshop of ten, and on PostgreSQL.
import { expect, test } from 'vitest';
import { cabinets } from '@shared/stock/cabinets';
import { roles } from '@shared/system/roles';
import { users } from '@shared/system/users';
import { postgresFolder } from '../../build/setup/postgres.mjs';
import type { Client } from '../support/client';
import { boards, timeBoard } from './board-requests';
import { password, startFactory, startFactoryOnPostgres } from './factory';
import { percentile, report, timed } from './figures';
import { listsAndPickers, requestsFor } from './list-requests';

const rounds = 2;
const firstWorkshop = 2;
const ownOrganizationAndBelow = '4';

async function supervisorOf({ admin, signIn }) {
  const { roleId } = (await admin.call(roles.list, {})).rows.find(({ roleKey }) => roleKey === 'supervisor');
  await admin.call(roles.changeScope, { roleId, dataScope: ownOrganizationAndBelow, deptIds: [] });
  await admin.call(users.add, { userName: 'one', nickName: 'One', password, deptId: firstWorkshop, roleIds: [roleId] });
  const supervisor = await signIn('one');
  expect((await supervisor.call(cabinets.list, {})).total).toBe(20);
  return supervisor;
}

const isRefused = (client: Client, route) => client.attempt(route, {}).then(({ code }) => code === 403);

async function measure(who: string, client: Client) {
  const timings: { time: number; what: string }[] = [];
  for (const route of listsAndPickers) {
    if (await isRefused(client, route)) continue;
    for (const request of await requestsFor(client, route)) {
      for (let round = 0; round <= rounds; round += 1) {
        const { time } = await timed(() => client.call(route, request));
        if (round > 0) timings.push({ time, what: `${route.path} ${JSON.stringify(request)}` });
      }
    }
  }
  const times = timings.map(({ time }) => time);
  const slowest = timings.reduce((worst, one) => (one.time > worst.time ? one : worst));
  const beside = `median ${percentile(times, 0.5).toFixed(1)} ms; slowest ${Math.round(slowest.time)} ms, ${slowest.what}`;
  report(`${who}: lists, 95th percentile`, percentile(times, 0.95), 50, 'ms', beside);

  for (const [name, calls] of Object.entries(boards)) {
    // Only the first answer is worked out for certain. Later ones may be shared.
    const { time } = await timeBoard(client, calls);
    report(`${who}: ${name}, first answer`, time, 100, 'ms');
  }
}

test('One workshop', async () => {
  await measure('One workshop', await supervisorOf(await startFactory(1)));
});

test.skipIf(!postgresFolder())('PostgreSQL', async () => {
  const factory = await startFactoryOnPostgres(1);
  await measure('PostgreSQL', factory.admin);
  await measure('PostgreSQL, one workshop', await supervisorOf(factory));
});
