// The first and last times that may be sent. What the server works out from them can lie just beyond.
import { expect, test } from 'vitest';
import { overview } from '@shared/boards/overview';
import { defaultRules, withRules } from '@shared/core/api/factory-rules';
import { shifts } from '@shared/plant/shifts';
import { planning } from '@shared/production/planning';
import { productionPlans } from '@shared/production/plans';
import { configuration } from '@shared/system/configuration';
import { builtInParameters } from '@shared/system/parameters';
import { endpoints } from '@server/app/modules';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

const [first, last] = ['1970-01-01 00:00:00', '2999-12-31 23:59:59'];

async function startWithNightShift() {
  const shop = await startShop();
  await shop.admin.call(shifts.add, { name: 'Night', startTime: '23:00', endTime: '07:00' });
  return shop;
}

test('every read of a period answers for the first and the last second', async () => {
  const { admin } = await startWithNightShift();
  const reads = endpoints
    .map(({ route }) => route)
    .filter(({ method, input }) => method === 'GET' && 'beginTime' in input.shape && input.safeParse({}).success);

  for (const read of reads) {
    // The machines' reports go by whole production days.
    const takesTimes = withRules(
      defaultRules,
      () => read.input.safeParse({ beginTime: '2026-03-10 08:00:00' }).success,
    );
    for (const time of [first, last].map((one) => (takesTimes ? one : one.slice(0, 10))))
      expect.soft((await admin.attempt(read, { beginTime: time, endTime: time })).code, read.path).toBe(200);
  }
  expect(reads.length).toBeGreaterThan(20);
});

test('a period that ends with the first second has its one day', async () => {
  const { admin } = await startWithNightShift();

  expect((await admin.call(overview.output, { endTime: first })).days).toMatchObject([{ day: '1970-01-01' }]);
});

test.each([
  { zone: 'Europe/Berlin', startAt: first, endAt: '1970-01-01 08:00:00', shown: { startAt: '1969-12-31 17:00:00' } },
  { zone: 'Asia/Tokyo', startAt: '2999-12-31 16:00:00', endAt: last, shown: { endAt: '3000-01-01 00:59:59' } },
])('a plan from $startAt is still listed when the time zone becomes $zone', async ({ zone, shown, ...span }) => {
  const shop = await startShop();
  const { admin } = shop;
  const [plan] = (await productionOf(shop).planned()).plans;
  await admin.call(planning.edit, { ...plan, ...span });
  const [parameter] = (await admin.call(configuration.list, { configKey: builtInParameters.timeZone.key })).rows;

  await admin.call(configuration.edit, { ...parameter, configValue: zone });

  expect((await admin.call(productionPlans.list, {})).rows).toMatchObject([shown]);
});

test('a time or a date beyond them is refused by its field', async () => {
  const { admin } = await startShop();

  for (const beyond of ['1969-12-31', '3000-01-01']) {
    expect(await admin.attempt(overview.output, { beginTime: beyond, endTime: beyond })).toMatchObject({
      code: 400,
      fields: { beginTime: expect.stringContaining('1970'), endTime: expect.stringContaining('2999') },
    });
    expect(await admin.attempt(productionPlans.timeline, { firstDay: beyond, days: 1 })).toMatchObject({
      code: 400,
      fields: { firstDay: expect.stringContaining('1970') },
    });
  }
});

test('a start that is refused does not also put the end in the wrong', async () => {
  const shop = await startShop();
  const [plan] = (await productionOf(shop).planned()).plans;

  const { fields } = await shop.admin.attempt(planning.edit, { ...plan, startAt: '1969-12-31 08:00:00' });

  expect(Object.keys(fields)).toEqual(['startAt']);
});
