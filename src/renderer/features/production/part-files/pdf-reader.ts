// Only PDF.js's canvas is used. Scripts, links, forms and attachments belong to its viewer, which is not in the build.
import { getDocument, PDFWorker, VerbosityLevel, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
// oxlint-disable-next-line import/default -- the bundler makes this export
import ReaderWorker from 'pdfjs-dist/legacy/build/pdf.worker.mjs?worker';
import type { Page } from './pages';

/** Where `build/pdf-assets.ts` puts the character maps, symbol fonts and picture decoders. */
const assets = '/assets/';

function pageOf(page: PDFPageProxy): Page {
  const { width, height } = page.getViewport({ scale: 1 });
  return {
    width,
    height,
    async paint(canvas, { left, top, scale, turns }, signal) {
      const viewport = page.getViewport({ scale, rotation: page.rotate + 90 * turns });
      const task = page.render({ canvas, viewport, transform: [1, 0, 0, 1, -left, -top] });
      const cancel = () => task.cancel();
      signal.addEventListener('abort', cancel);
      await task.promise.finally(() => signal.removeEventListener('abort', cancel));
    },
  };
}

export async function openPdf(bytes: Uint8Array) {
  const port = new ReaderWorker();
  const failed = new Promise<never>((_, reject) => port.addEventListener('error', reject));
  const task = getDocument({
    // The worker takes what it is given, and the file may still be saved.
    data: bytes.slice(),
    worker: PDFWorker.create({ port }),
    cMapUrl: assets,
    standardFontDataUrl: assets,
    wasmUrl: assets,
    // The content policy allows no WebAssembly, so scans are decoded in JavaScript.
    useWasm: false,
    verbosity: VerbosityLevel.ERRORS,
  });
  function close() {
    // A worker that is stuck in a file never answers, so it is not waited for long.
    void task.destroy();
    setTimeout(() => port.terminate(), 1000);
  }
  try {
    const pdf = await Promise.race([task.promise, failed]);
    return { pages: pdf.numPages, page: async (number: number) => pageOf(await pdf.getPage(number)), close };
  } catch (error) {
    close();
    throw error;
  }
}
