import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Features } from 'lightningcss';
import type { Plugin } from 'vite';

/** One build serves the console and the wall, so it is made for the older of each kind. */
const target = ['chrome79', 'safari15'];

/** Builds for older browsers, and puts the script that checks the browser before all others. */
export function olderBrowsers(pageName: string, polyfills: string): Plugin {
  const files = { check: '', polyfills: '' };
  return {
    name: 'older-browsers',
    apply: 'build',
    enforce: 'post',
    config(config) {
      // Set, not returned: a returned list would be added to electron-vite's own target.
      config.build = { ...config.build, target, cssTarget: target };
      // A rewritten `:is()` weighs differently, in new browsers too. The wall has none.
      return { css: { lightningcss: { exclude: Features.Selectors } } };
    },
    buildStart() {
      const source = readFileSync('src/renderer/app/browser-check.js');
      files.check = this.emitFile({ type: 'asset', name: 'browser-check.js', source });
      files.polyfills = this.emitFile({ type: 'chunk', id: resolve('src/renderer/app', polyfills) });
    },
    generateBundle: {
      order: 'post',
      handler(_options, bundle) {
        const page = bundle[pageName];
        if (page?.type !== 'asset') throw new Error(`The build has no ${pageName}.`);
        const check = `<script src="/${this.getFileName(files.check)}" data-polyfills="/${this.getFileName(files.polyfills)}"></script>`;
        page.source = String(page.source).replace('<script', `${check}\n    <script`);
      },
    },
  };
}
