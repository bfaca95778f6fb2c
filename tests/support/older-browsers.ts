import { createRequire } from 'node:module';
import type { BrowserName, CompatData, Identifier } from '@mdn/browser-compat-data';
import type { Page } from '@playwright/test';

export const compat = createRequire(import.meta.url)('@mdn/browser-compat-data') as CompatData;

export type Browsers = Partial<Record<BrowserName, number>>;
export const consoleBrowsers: Browsers = { chrome: 109, safari: 15 };
export const wallBrowsers: Browsers = { chrome: 79 };
export const allBrowsers: Browsers = { ...consoleBrowsers, ...wallBrowsers };

/** Whether MDN's data says that one of these browsers is without the feature. */
export function lacks(browsers: Browsers, feature: Identifier | undefined) {
  const support = feature?.__compat?.support;
  if (!support) return false;
  return Object.entries(browsers).some(
    ([name, version]) =>
      ![support[name as BrowserName] ?? []]
        .flat()
        .some(
          ({ version_added: added, flags, prefix, alternative_name: otherName }) =>
            !flags && !prefix && !otherName && Number.parseFloat(String(added).replace('≤', '')) <= version,
        ),
  );
}

/** Globals and their members, such as `structuredClone` and `URL.parse`, that one of these browsers is without. */
export function missingApis(browsers: Browsers) {
  return [...Object.entries(compat.javascript.builtins), ...Object.entries(compat.api)].flatMap(([name, owner]) => {
    if (lacks(browsers, owner as Identifier)) return [name];
    return Object.entries(owner as Identifier)
      .filter(([, member]) => lacks(browsers, member as Identifier))
      .map(([member]) => `${name}.${member.replace(/_static$/, '')}`);
  });
}

/** Takes from every page that this tab opens what those browsers do not have. */
export async function removeNewerApis(page: Page, browsers: Browsers) {
  await page.addInitScript((names) => {
    const iterator = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
    const hidden = { Window: window, TypedArray: Object.getPrototypeOf(Int8Array) };
    for (const [name, member] of names.map((path) => path.split('.'))) {
      const owner = hidden[name] ?? window[name];
      if (!member) Reflect.deleteProperty(window, name);
      // Only the static one is recent: every browser reads a reply as JSON.
      else if (name === 'Response' && member === 'json') Reflect.deleteProperty(owner, member);
      else for (const holder of [owner, owner?.prototype]) if (holder) Reflect.deleteProperty(holder, member);
    }
    if (names.includes('Iterator.map'))
      for (const helper of Object.getOwnPropertyNames(iterator)) Reflect.deleteProperty(iterator, helper);
  }, missingApis(browsers));
}
