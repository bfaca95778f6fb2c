import { existsSync, globSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { messagesOf } from '../support/messages';

const inDocs = readdirSync('docs').filter((name) => name.endsWith('.md'));
const pages = ['README.md', 'CONTRIBUTING.md', ...inDocs.map((name) => join('docs', name))];

const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/```[^]*?```/g, '');
const found = (page: string, pattern: RegExp) => [...proseOf(page).matchAll(pattern)].map(([, text]) => text);

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  found(page, /^#+ (.+)$/gm).map((title) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const links = pages.flatMap((page) =>
  found(page, /\]\((?!\w+:)([^)]+)\)/g).map((link) => {
    const [path, anchor] = link.split('#');
    return { page, link, anchor, file: path ? join(dirname(page), path) : page };
  }),
);

test('every link in the manual leads to a file, and to a heading in it', () => {
  const broken = links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)));

  expect(broken.map(({ page, link }) => `${page}: ${link}`)).toEqual([]);
});

test('the README lists every page, and some page shows every picture', () => {
  const listed = links.filter(({ page }) => page === 'README.md').map(({ file }) => file);
  const pictures = readdirSync('docs/images').map((name) => join('docs/images', name));

  expect(listed).toEqual(expect.arrayContaining(pages.slice(1)));
  expect(links.map(({ file }) => file)).toEqual(expect.arrayContaining(pictures));
});

test("the Chinese quick start names pages and buttons in the app's own words", () => {
  // Without a menu's access key or ellipsis.
  const labels = new Set([...messagesOf('zh-CN').values()].map((label) => label.replace(/\(&\w\)|…$/, '')));
  const named = found('docs/quick-start.zh-CN.md', /\*\*(.+?)\*\*/g).flatMap((path) => path.split(' › '));

  expect(named.filter((name) => !labels.has(name) && !name.includes('Windows'))).toEqual([]);
});

test('the architecture page names only files that exist, and every hook', () => {
  const named = found('docs/architecture.md', /`([^`]+)`/g);
  const hooks = globSync('src/server/**/*.ts')
    .flatMap((file) => readFileSync(file, 'utf8').match(/^ {2}interface Hooks \{[^]*?^ {2}\}/gm) ?? [])
    .flatMap((block) => [...block.matchAll(/^ {4}(\w+):/gm)].map(([, hook]) => hook));

  expect(named.filter((name) => /^(src|tests)\//.test(name) && globSync(name).length === 0)).toEqual([]);
  expect(hooks).toContain('afterBook');
  expect(hooks.filter((hook) => !named.includes(hook))).toEqual([]);
});
