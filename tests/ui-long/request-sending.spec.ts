import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { brands } from '@shared/catalogue/brands';
import { files } from '@shared/core/files';
import { session } from '@shared/system/session';
import { test } from '../support/browser';
import { button } from '../support/console';
import {
  addressOf,
  answerWith,
  callIn,
  downloadIn,
  messages,
  openRequests,
  portable,
  stopClock,
  watchRequests,
} from '../support/requests';
import { readSheet } from '../support/sheets';

const read = brands.options;
const brand = (name: string) => ({ name, contact: '555', sort: 0 });

test('requests carry the language and the token, and repeats are paced', async ({ page, empty }) => {
  const admin = await openRequests(page, empty);
  const sent = watchRequests(page, read);
  await stopClock(page);
  /** Whatever was due to leave has left by the time that a later call is answered. */
  const roundTrip = () => callIn(page, session.health);

  await test.step('headers', async () => {
    await callIn(page, read);
    const language = { 'accept-language': 'en', 'content-language': 'en' };
    expect(await sent.pop()?.allHeaders()).toMatchObject({ ...language, authorization: `Bearer ${admin.token}` });
  });

  for (const [debounce, wait] of [
    [undefined, 300],
    ['delay', 1000],
  ] as const)
    await test.step(`the first read goes at once, and only the last repeat follows, after ${wait} ms`, async () => {
      expect(await callIn(page, read, {}, { debounce })).toEqual({ output: [] });
      const [second, third] = [callIn(page, read, {}, { debounce }), callIn(page, read, {}, { debounce })];
      expect(await second).toEqual({ failure: 'Request cancelled' });
      await page.clock.runFor(wait - 1);
      await roundTrip();
      expect(sent).toHaveLength(1);
      await page.clock.runFor(1);
      expect(await third).toEqual({ output: [] });
      expect(sent.splice(0)).toHaveLength(2);
      await expect(messages(page)).toHaveCount(0);
    });

  await test.step('a write is never held back', async () => {
    await Promise.all(['A', 'B', 'C'].map((name) => callIn(page, brands.add, brand(name), { debounce: true })));
    expect((await admin.call(brands.list, {})).total).toBe(3);
  });

  await test.step('a throttled call is refused for one second', async () => {
    const throttled = () => callIn(page, read, {}, { throttle: true });
    const failure = 'Throttling in progress, try again later';
    expect(await throttled()).toHaveProperty('output');
    await page.clock.runFor(999);
    expect(await throttled()).toEqual({ failure });
    await expect(messages(page)).toHaveText([failure]);
    await page.clock.runFor(1);
    expect(await throttled()).toHaveProperty('output');
    expect(sent.splice(0)).toHaveLength(2);
  });

  await test.step('isToken false leaves the token out, and its 401 does not end the session', async () => {
    await callIn(page, read, {}, { isToken: false });
    expect(await sent[0].allHeaders()).not.toHaveProperty('authorization');
    await expect(messages(page).filter({ hasText: 'You are not signed in' })).toHaveCount(1);
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });
});

test('files travel both ways, and only a file is ever saved', async ({ page, empty }) => {
  const admin = await openRequests(page, empty);
  await admin.call(brands.add, brand('Sandvik'));
  const sent = watchRequests(page, brands.export);
  const saved: string[] = [];
  page.on('download', (download) => saved.push(download.suggestedFilename()));
  const save = async (...given: Parameters<typeof downloadIn>) =>
    (await Promise.all([page.waitForEvent('download'), downloadIn(...given)]))[0];
  const serveFile = (headers = {}) =>
    page.route(addressOf(brands.export), (held) =>
      held.fulfill({ contentType: 'application/octet-stream', body: 'bytes', headers }),
    );

  await test.step('an upload is multipart, in the field "file"', async () => {
    const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 8, height: 8 } });
    const { url } = await page.evaluate(
      ({ route, bytes }) =>
        Reflect.get(window, 'requests').call(route, { file: new File([new Uint8Array(bytes)], '刀具.png') }),
      { route: portable(files.uploadImage), bytes: [...picture] },
    );
    expect(await (await page.request.get(new URL(url, empty.url).href)).body()).toEqual(picture);
  });

  await test.step('an export posts its filters as a form', async () => {
    const download = await save(page, brands.export, { name: 'Sand' });
    expect(readSheet(readFileSync(await download.path())).rows).toMatchObject([{ 'Brand name': 'Sandvik' }]);
    expect(sent[0].headers()['content-type']).toContain('application/x-www-form-urlencoded');
    expect([sent[0].method(), sent[0].postData()]).toEqual(['POST', 'name=Sand']);
  });

  await test.step('waiting is announced and can be cancelled', async () => {
    await page.route(addressOf(brands.export), () => {});
    await expect(messages(page)).toHaveCount(0);
    const outcome = downloadIn(page, brands.export);
    await expect(messages(page)).toContainText('Downloading data, please wait');
    await button(messages(page), 'Cancel').click();
    expect(await outcome).toEqual({ failure: 'Request cancelled' });
    await expect(messages(page)).toHaveCount(0);
  });

  await test.step('a reply that is no file shows its message, or that the download failed', async () => {
    const expectFailure = async (failure: string) => {
      expect(await downloadIn(page, brands.export)).toEqual({ failure });
      await expect(messages(page).filter({ hasText: failure })).toBeVisible();
    };
    for (const code of [500, 200]) {
      await answerWith(page, brands.export, { code, msg: `No file (${code})` });
      await expectFailure(`No file (${code})`);
    }
    const failed = 'Error downloading the file, please contact the administrator';
    await page.route(addressOf(brands.export), (held) => held.abort());
    await expectFailure(failed);
    for (const contentType of ['text/html', 'text/plain']) {
      await page.route(addressOf(brands.export), (held) => held.fulfill({ contentType, body: 'Proxy sign-in' }));
      await expectFailure(failed);
    }
  });

  await test.step("the name follows the header's first underscore, or is a default", async () => {
    await serveFile({ 'download-filename': encodeURIComponent('1700000000_刀具_清单.xlsx') });
    await save(page, brands.export, {}, 'ignored.xlsx');
    await serveFile();
    await save(page, brands.export, {}, 'template.xlsx');
    await save(page, brands.export);
    await save(page, { ...brands.export, log: 'none' });
    expect(saved).toEqual(['Brands.xlsx', '刀具_清单.xlsx', 'template.xlsx', 'excel-list.xlsx', 'file.xlsx']);
  });
});
