import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { test } from 'vitest';
import { session, type MenuNode } from '@shared/system/session';
import { captchaAnswer } from '../support/server-process';
import { password, startFactory } from './factory';
import { percentile, report } from './figures';
import { countRequests, reveal, signIn, timeClick } from './window/in-page';
import { launch, profileWith } from './window/launch';

const tabsAtOnce = 10;
/** Nobody clicks again sooner. */
const betweenClicks = 300;
const lookAtHome = 3000;

/** Each page of the menu: the paths of its directories, of its entry in the sidebar, and its own. */
function pagesIn(
  nodes: readonly MenuNode[],
  parent = '',
  above: string[] = [],
): { above: string[]; entry: string; path: string }[] {
  const listed = nodes.filter(({ path, hidden }) => !hidden && !/^https?:/.test(path));
  const full = ({ path }: MenuNode) => (path.startsWith('/') ? path : `${parent.replace(/\/$/, '')}/${path}`);
  return listed.flatMap((node) => {
    const { meta, children } = node;
    const path = full(node);
    if (children) return pagesIn(children, path, meta?.title && path !== '/' ? [...above, path] : above);
    const first = meta?.entry && listed.find((other) => other.meta?.entry?.key === meta.entry.key);
    return { above, entry: full(first ?? node), path };
  });
}

function reportTimes(name: string, most: number, timings: { path: string; time: number }[]) {
  const times = timings.map(({ time }) => time);
  const slow = timings.toSorted((a, b) => b.time - a.time);
  const over = `${times.filter((time) => time > most).length} of ${times.length} pages take longer`;
  report(`${name}, median`, percentile(times, 0.5), most, 'ms', over);
  const named = slow.slice(0, 3).map(({ path, time }) => `${path} ${time} ms`);
  report(`${name}, worst`, slow[0].time, most, 'ms', named.join(', '));
}

test('Pages and tabs', async () => {
  const { admin, folder, stop } = await startFactory(1);
  const pages = pagesIn(await admin.call(session.menu, {}));
  await stop('SIGTERM');

  const window = launch(resolve('.'), profileWith({ connection: { kind: 'factory' }, dataFolder: folder }));
  await window.seen('.captcha img');
  await window.run(countRequests);
  await window.run(signIn, ['admin', password, captchaAnswer(join(folder, 'factory.sqlite'))]);
  await window.seen('.page .panel');
  await setTimeout(lookAtHome);
  const home = await window.run(() => location.pathname);
  const unopened = pages.filter(({ path }) => path !== home);

  async function click(selector: string, answered: boolean) {
    await setTimeout(betweenClicks);
    const timing = await window.run(timeClick, selector, answered);
    return { ...timing, path: await window.run(() => location.pathname) };
  }

  const [openings, switches] = [[], []];
  while (unopened.length > 0) {
    for (const { above, entry, path } of unopened.splice(0, tabsAtOnce)) {
      await window.run(reveal, above);
      const inSidebar = `.sidebar [data-menu-id$="-${entry}"]:not([aria-expanded])`;
      const inRow = `.view-bar [href="${path}"]`;
      // Its entry's tab may have been closed since the view before it.
      if (path !== entry && !(await window.run((_, wanted) => !!document.querySelector(wanted), inRow)))
        await click(inSidebar, true);
      openings.push(await click(path === entry ? inSidebar : inRow, true));
    }
    const tabs = await window.run(() => document.querySelectorAll('.tab').length);
    for (let place = 1; place <= tabs; place += 1) {
      const tab = `.tab:nth-child(${place})[data-current=false] .tab-title`;
      if (await window.run((_, wanted) => !!document.querySelector(wanted), tab))
        switches.push(await click(tab, false));
    }
    await window.run(async (wait) => {
      for (const button of document.querySelectorAll<HTMLElement>('.tab-close')) {
        button.click();
        await wait(() => !button.isConnected);
      }
    });
  }
  await window.quit();
  reportTimes('Opening a page for the first time', 400, openings);
  reportTimes('Switching to an open tab', 100, switches);
});
