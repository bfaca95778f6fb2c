// Ways to drive the request layer from the `requests` fixture.
import { expect, type Page, type Request } from '@playwright/test';
import type { Route } from '@shared/core/api/route';
import type { Factory } from './browser';
import { openFixture } from './fixture-page';

/** A route without its schemas, which cannot cross into the page and which sending does not need. */
export const portable = ({ method, path, permission, reply, body, log }: Route) => ({
  method,
  path,
  permission,
  reply,
  body,
  log,
});

export async function openRequests(page: Page, factory: Factory) {
  await page.clock.install();
  const admin = await openFixture(page, factory, 'requests');
  await expect(page.getByLabel('Note')).toBeVisible();
  return admin;
}

/** Stops the page's time, so that it moves only when told. */
export async function stopClock(page: Page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
}

interface Outcome {
  output?: unknown;
  failure?: string;
}

/** Runs one of the fixture's functions, and resolves to its output or the message that it rejects with. */
const run = (page: Page, name: string, route: Route, rest: unknown[]): Promise<Outcome> =>
  page.evaluate(
    (given) =>
      Reflect.get(window, 'requests')
        [given.name](given.route, ...given.rest)
        .then(
          (output) => ({ output }),
          (error) => ({ failure: error.message }),
        ),
    { name, route: portable(route), rest },
  );

export const callIn = (page: Page, route: Route, input = {}, options = {}) =>
  run(page, 'call', route, [input, { debounce: false, ...options }]);

export const downloadIn = (page: Page, route: Route, input = {}, defaultName?: string) =>
  run(page, 'downloadAndSave', route, [input, defaultName]);

export const addressOf = (route: Route) => (url: URL) => url.pathname === `/api${route.path}`;

/** A growing list of the page's requests to a route. */
export function watchRequests(page: Page, route: Route) {
  const seen: Request[] = [];
  page.on('request', (request) => addressOf(route)(new URL(request.url())) && seen.push(request));
  return seen;
}

/** Gives a route a reply that our server never gives, in place of any earlier one. */
export const answerWith = (page: Page, route: Route, json: object) =>
  page.route(addressOf(route), (held) => held.fulfill({ json }));

export const messages = (page: Page) => page.locator('.ant-message-notice');
export const notifications = (page: Page) => page.locator('.ant-notification-notice');
