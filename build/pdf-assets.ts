import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Plugin } from 'vite';

const inPackage = (folder: string, names: RegExp) => {
  const path = join('node_modules/pdfjs-dist', folder);
  return readdirSync(path).flatMap((name) => (names.test(name) ? join(path, name) : []));
};

/**
 * What PDF.js fetches by name when a file needs it: the character maps of fonts that are not embedded, the two symbol
 * fonts that no system has, and the decoders of scans. They are served with the console, so that it works offline.
 */
export function pdfAssets(): Plugin {
  const files = [
    ...inPackage('cmaps', /\.bcmap$/),
    ...inPackage('standard_fonts', /Symbol|Dingbats/),
    ...inPackage('wasm', /nowasm/),
  ];
  const licences = [
    ...inPackage('cmaps', /^LICENSE/),
    ...inPackage('standard_fonts', /^LICENSE_FOXIT/),
    ...inPackage('wasm', /^LICENSE.*(JBIG2|OPENJPEG)/),
  ];
  return {
    name: 'pdf-assets',
    configureServer({ middlewares }) {
      middlewares.use('/assets', (request, response, next) => {
        const file = files.find((one) => request.url === `/${basename(one)}`);
        if (!file) return next();
        if (file.endsWith('.js')) response.setHeader('content-type', 'text/javascript');
        response.end(readFileSync(file));
      });
    },
    generateBundle() {
      for (const file of files)
        this.emitFile({ type: 'asset', fileName: `assets/${basename(file)}`, source: readFileSync(file) });
      const source = licences.map((file) => readFileSync(file, 'utf8')).join('\n\n---\n\n');
      this.emitFile({ type: 'asset', fileName: 'licenses-pdf.md', source });
    },
  };
}
