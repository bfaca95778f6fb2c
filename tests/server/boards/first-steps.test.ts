import { expect, test } from 'vitest';
import { firstSteps, skippableSteps } from '@shared/boards/first-steps';
import { productionOf } from '../../support/production';
import { startShop } from '../../support/shop';

test("a new factory's steps tick themselves, and what is skipped or dismissed holds for everyone who sets it up", async () => {
  const shop = await startShop();
  const { admin, given } = shop;
  const progress = () => admin.call(firstSteps.get, {});

  expect(await progress()).toEqual({ shown: true, done: [], skipped: [], begun: [] });
  const [supervisor, operator] = [await given.user({ role: 'supervisor' }), await given.user({ role: 'operator' })];
  await given.product();
  await supervisor.call(firstSteps.skip, { step: 'machines' });
  expect(await progress()).toEqual({ shown: true, done: ['people'], skipped: ['machines'], begun: ['product'] });

  await productionOf(shop).planned();
  expect(await progress()).toMatchObject({ done: ['people', 'machines', 'parts', 'order'], skipped: [] });
  expect(await admin.attempt(firstSteps.skip, { step: 'issue' as never })).toMatchObject({ code: 400 });
  expect(await operator.attempt(firstSteps.dismiss, {})).toMatchObject({ code: 403 });

  for (const step of skippableSteps) await admin.call(firstSteps.skip, { step });
  expect(await progress()).toMatchObject({ shown: true, skipped: ['cabinet', 'recipient'] });
  await supervisor.call(firstSteps.dismiss, {});
  expect(await progress()).toMatchObject({ shown: false });
});
