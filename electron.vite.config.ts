import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { alias } from './build/aliases.ts';
import { olderBrowsers } from './build/older-browsers.ts';
import { pdfAssets } from './build/pdf-assets.ts';
import { terminal } from './build/terminal.ts';

// electron-vite makes asset paths relative, which breaks on a deep link such as /kanban/bigScreen.
const absoluteAssetPaths: Plugin = { name: 'absolute-asset-paths', enforce: 'post', config: () => ({ base: '/' }) };

// The bundles are handed on in installers, so the licences of what is in them go along.
const license = { fileName: 'licenses.md' };

export default defineConfig({
  main: {
    resolve: { alias },
    build: {
      // The server also runs without Electron, on a Node as old as this.
      target: 'node22.17',
      // Everything but keytar's native part is bundled: loading a few files starts faster than loading hundreds.
      externalizeDeps: false,
      license,
      rolldownOptions: {
        external: ['keytar', 'pg-native', 'bufferutil', 'utf-8-validate'],
        input: {
          index: 'electron/main/index.ts',
          'server-cli': 'src/server/app/entries/cli.ts',
          'server-embedded': 'src/server/app/entries/embedded.ts',
          'server-simulator': 'src/server/app/entries/simulator.ts',
          'server-worker': 'src/server/app/entries/worker.ts',
        },
      },
    },
  },
  preload: {
    resolve: { alias },
    build: {
      externalizeDeps: false,
      rolldownOptions: { input: 'electron/preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    root: 'src/renderer',
    resolve: { alias },
    plugins: [react(), absoluteAssetPaths, olderBrowsers('index.html', 'polyfills.ts'), pdfAssets(), terminal()],
    worker: { format: 'es' },
    // In development the page is on app://, so hot reload must be told where its socket is.
    server: { host: '127.0.0.1', hmr: { protocol: 'ws', host: '127.0.0.1' } },
    build: {
      minify: true,
      license,
      reportCompressedSize: false,
      rolldownOptions: {
        input: resolve('src/renderer/index.html'),
        // The sign-in page is one file rather than fifty, each of which would pass through the main process.
        output: {
          codeSplitting: {
            groups: [{ name: 'start', tags: ['$initial'], test: (id) => !/core-js|polyfills\.ts/.test(id) }],
          },
        },
      },
    },
  },
});
