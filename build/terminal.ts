// The terminal is built apart from the console, so that neither's first page carries the other's code.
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

/** Builds the terminal into the console's folder, once that is written. */
export const terminal = (): Plugin => ({
  name: 'terminal',
  apply: 'build',
  async writeBundle({ dir }) {
    await build({
      configFile: false,
      root: 'src/renderer',
      logLevel: 'warn',
      resolve: { alias },
      plugins: [routeAddresses, react(), olderBrowsers('terminal.html'), compressedCopies],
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
