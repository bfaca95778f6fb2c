import { extname, resolve } from 'node:path';
import type { Page } from '@playwright/test';
import react from '@vitejs/plugin-react';
import { build, type Rolldown } from 'vite';
import { alias } from '../../build/aliases';
import type { Factory } from './browser';

const built = new Map<string, Promise<Rolldown.RolldownOutput>>();
const contentTypes = { '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

const bundle = (name: string) =>
  build({
    configFile: false,
    logLevel: 'error',
    base: '/fixture/',
    resolve: { alias },
    plugins: [react()],
    build: {
      write: false,
      minify: false,
      cssCodeSplit: false,
      reportCompressedSize: false,
      rolldownOptions: { input: resolve(`tests/fixtures/${name}.tsx`) },
    },
  }) as Promise<Rolldown.RolldownOutput>;

/** Opens `tests/fixtures/NAME.tsx`, signed in, at the real server's own address. For parts that no page uses in that way. */
export async function openFixture(
  page: Page,
  factory: Factory,
  name: string,
  { search = '', username = 'admin' } = {},
) {
  if (!built.has(name)) built.set(name, bundle(name));
  const { output } = await (built.get(name) as Promise<Rolldown.RolldownOutput>);
  const tags = output.map((file) => {
    if (file.type === 'chunk')
      return file.isEntry ? `<script type="module" src="/fixture/${file.fileName}"></script>` : '';
    return file.fileName.endsWith('.css') ? `<link rel="stylesheet" href="/fixture/${file.fileName}">` : '';
  });

  await page.route('**/fixture/**', (route) => {
    const file = output.find(({ fileName }) => route.request().url().endsWith(`/fixture/${fileName}`));
    if (!file)
      return route.fulfill({
        contentType: 'text/html',
        body: `<!doctype html><meta charset="utf-8">${tags.join('')}<div id="root"></div>`,
      });
    return route.fulfill({
      contentType: contentTypes[extname(file.fileName)],
      body: Buffer.from(file.type === 'chunk' ? file.code : file.source),
    });
  });
  return factory.open(page, `/fixture/${name}${search}`, username);
}
