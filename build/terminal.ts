// The terminal is built apart from the console, so that neither's first page carries the other's code.
import { hash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import react from '@vitejs/plugin-react';
import { build, runnerImport, type Plugin } from 'vite';
import { alias } from './aliases.ts';
import { olderBrowsers } from './older-browsers.ts';

const addressFields = new Set(['method', 'path', 'reply', 'body', 'watches', 'slow']);

/** Puts in place of each `routes.ts` just the addresses of its routes. The contracts, with zod, would double the page. */
const routeAddresses: Plugin = {
  name: 'route-addresses',
  async load(id) {
    if (!/\/features\/terminal\/.*\/routes\.ts$/.test(id)) return undefined;
    const { module } = await runnerImport<{ routes: Record<string, object> }>(id, { resolve: { alias } });
    const addresses = Object.entries(module.routes).map(([name, route]) => [
      name,
      Object.fromEntries(Object.entries(route).filter(([field]) => addressFields.has(field))),
    ]);
    return `export const routes = ${JSON.stringify(Object.fromEntries(addresses))};`;
  },
};

/** The server sends these copies as they are. Not Brotli, which browsers accept only over HTTPS. */
const compressedCopies: Plugin = {
  name: 'compressed-copies',
  async writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /^assets\/.*\.(js|css|wasm)$/.test(file)))
      await writeFile(join(dir, `${name}.gz`), gzipSync(await readFile(join(dir, name))));
  },
};

/** The chunks without which no first screen can be drawn, besides those that the page itself names. */
const firstModules = /\/locales\/[\w-]+\/(core|terminal)\.json$|\/polyfills\.ts$/;

/** It is given the files that it stores, so it changes with them, and browsers then replace it. */
const serviceWorker: Plugin = {
  name: 'service-worker',
  async writeBundle({ dir = '' }, bundle) {
    const page = await readFile(join(dir, 'terminal.html'), 'utf8');
    const first = Object.values(bundle).flatMap((file) => {
      if (file.type === 'asset') return page.includes(`/${file.fileName}`) ? file.fileName : [];
      const isFirst = page.includes(file.fileName) || file.moduleIds.some((id) => firstModules.test(id));
      return isFirst ? [file.fileName, ...file.imports] : [];
    });
    const files = [...new Set(first)].map((name) => `/${name}`).sort();
    await build({
      configFile: false,
      logLevel: 'warn',
      resolve: { alias },
      define: { terminalBuild: JSON.stringify({ version: hash('sha256', page + files.join()), files }) },
      build: {
        outDir: dir,
        emptyOutDir: false,
        target: 'es2019',
        lib: {
          entry: 'src/renderer/features/terminal/offline/service-worker.ts',
          formats: ['iife'],
          name: 'terminal',
          fileName: () => 'terminal-worker.js',
        },
      },
    });
  },
};

/** Builds the terminal into the console's folder, once that is written. */
export const terminal = (): Plugin => ({
  name: 'terminal',
  apply: 'build',
  async writeBundle({ dir }) {
    await build({
      configFile: false,
      root: 'src/renderer',
      logLevel: 'error',
      resolve: { alias },
      plugins: [
        routeAddresses,
        react(),
        olderBrowsers('terminal.html', 'terminal-polyfills.ts'),
        compressedCopies,
        serviceWorker,
      ],
      worker: { format: 'es' },
      build: {
        outDir: dir,
        emptyOutDir: false,
        license: { fileName: 'terminal-licenses.md' },
        reportCompressedSize: false,
        rolldownOptions: {
          input: resolve('src/renderer/terminal.html'),
          output: {
            codeSplitting: {
              groups: [{ name: 'terminal-start', tags: ['$initial'], test: (id) => !/core-js|polyfills\.ts/.test(id) }],
            },
          },
        },
      },
    });
  },
});
