// What every page must satisfy, whatever it shows.
import AxeBuilder from '@axe-core/playwright';
import { expect, type Page, type Request } from '@playwright/test';
import { chinese, messagesOf, placeholder } from './messages';

/** Starts watching a page. The returned function waits until it has loaded its data and stopped moving. */
export function readinessOf(page: Page) {
  const unanswered = new Set<Request>();
  page.on('request', (request) => request.url().endsWith('/events') || unanswered.add(request));
  page.on('requestfinished', (request) => unanswered.delete(request));
  page.on('requestfailed', (request) => unanswered.delete(request));

  async function isReady() {
    const settled = await page.evaluate(async () => {
      await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      const busy = document.querySelectorAll(
        '[aria-busy=true], .ant-spin-spinning, .ant-btn-loading, [data-left]:not([hidden])',
      );
      const fading = document.getAnimations().some(({ playState, effect }) => {
        return playState === 'running' && Number(effect?.getComputedTiming().endTime) < 2000;
      });
      const drawn = !!document.getElementById('root')?.innerText.trim();
      return drawn && !fading && ![...busy].some((element) => element.checkVisibility());
    });
    return settled && unanswered.size === 0;
  }
  return () => expect.poll(isReady, { intervals: [50], message: `${page.url()} is ready` }).toBe(true);
}

/** Goes to a path as the back button would, without a reload. The page left counts as busy until it is gone. */
export const navigate = (page: Page, path: string) =>
  page.evaluate((to) => {
    for (const mark of document.querySelectorAll('[data-left]')) mark.removeAttribute('data-left');
    if (location.pathname === to) return;
    document.querySelector('.page:not([hidden]), main > .ant-result')?.setAttribute('data-left', '');
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
  }, path);

interface Shown {
  text: string;
  /** In a column header, label, tab or menu, where only the interface speaks. */
  framing: boolean;
}

/** Every text that can be read or heard, except what is marked as being in a language of its own. */
export const shownTexts = (page: Page): Promise<Shown[]> =>
  page.evaluate(() => {
    const frame = 'thead, .ant-form-item-label, dt, [role=tab], [role=menuitem], .ant-breadcrumb, .ant-pagination';
    const elements = [...document.body.querySelectorAll(':not(script, style)')].filter(
      (element) => element.checkVisibility() && !element.closest('body [lang]'),
    );
    const texts = elements.flatMap((element) => {
      const own = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.textContent);
      // A header may name the factory's own things, such as its shifts.
      const framing = !!element.closest(frame) && !element.closest('[translate=no]');
      return [
        { text: own.join(''), framing },
        { text: element.getAttribute('placeholder') ?? '', framing: true },
        ...['title', 'alt', 'aria-label'].map((name) => ({ text: element.getAttribute(name) ?? '', framing: false })),
      ];
    });
    return [...texts, { text: document.title, framing: false }]
      .map(({ text, framing }) => ({ text: text.trim(), framing }))
      .filter(({ text }) => text);
  });

const areas = new Set([...messagesOf('en').keys()].map((key) => key.split('.')[0]));
const keyLike = new RegExp(`(?<![\\w.:/@-])(${[...areas].join('|')})\\.[a-zA-Z]|\\{\\{\\w+\\}\\}`);
/** A field without a label goes by its name in the code. */
const fieldName = /^[a-z]+([A-Z][a-z]+)*$/;

export const untranslated = (texts: Shown[]) =>
  texts
    .filter(({ text, framing }) => keyLike.test(text) || (framing && text.length > 3 && fieldName.test(text)))
    .map(({ text }) => `untranslated: ${text}`);

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const chineseMessages = [...messagesOf('zh-CN').values(), ...messagesOf('zh-TW').values()]
  .filter((text) => chinese.test(text))
  .map((text) => new RegExp(`^${text.split(placeholder).map(escaped).join('.+')}$`));

/** Names of products and people are Chinese in any language. `isData` tells them from a message that reads the same. */
export const chineseInterface = (texts: Shown[], isData: (text: string) => boolean) =>
  texts
    .filter(({ text }) => chinese.test(text))
    .filter(({ text, framing }) => framing || (chineseMessages.some((known) => known.test(text)) && !isData(text)))
    .map(({ text }) => `Chinese in English: ${text}`);

export const sidewaysScrolling = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('html, .layout-column, main, .page')]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .filter((element) => element.matches('html') || getComputedStyle(element).overflowX !== 'visible')
      .map((element) => `${element.className || element.tagName} scrolls sideways, to ${element.scrollWidth} px`),
  );

export async function axeFindings(page: Page) {
  // Loading axe costs as much as running it, so a page that has it gets an empty script instead.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
  // The legacy mode opens no second page for each run. It only gives up frames from other origins.
  const axe = new AxeBuilder({ page, axeSource }).setLegacyMode().options({ resultTypes: ['violations'] });
  return (await axe.analyze()).violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `axe ${id} (${nodes.length}): ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}

/** axe's serious and critical findings inside `selector`, once what is fading in has arrived. */
export async function seriousFindings(page: Page, selector: string) {
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(({ playState, effect }) => playState !== 'running' || effect?.getTiming().iterations === Infinity),
  );
  const { violations } = await new AxeBuilder({ page }).include(selector).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
