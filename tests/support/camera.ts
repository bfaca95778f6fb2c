// Shows QR codes to the browser: through Chromium's fake camera, or as a photo.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { prepareZXingModule, writeBarcode } from 'zxing-wasm/writer';
import { test as base } from './browser';

const wasm = readFileSync(createRequire(import.meta.url).resolve('zxing-wasm/writer/zxing_writer.wasm'));
prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(wasm).buffer } });

const [width, height] = [640, 480];

/** A byte of brightness for each pixel: dark grey on light grey, as print is. An empty text gives bare paper. */
async function pictureOf(text: string) {
  const pixels = Buffer.alloc(width * height, 215);
  if (!text) return pixels;
  const { symbol } = await writeBarcode(text, { format: 'QRCode' });
  const scale = Math.floor(260 / symbol.width);
  for (let y = 0; y < symbol.height * scale; y += 1)
    for (let x = 0; x < symbol.width * scale; x += 1)
      if (symbol.data[Math.floor(y / scale) * symbol.width + Math.floor(x / scale)] === 0)
        pixels[(y + 110) * width + x + 190] = 40;
  return pixels;
}

/** For `setInputFiles`. */
export async function photoOf(text: string) {
  const png = new PNG({ width, height });
  for (const [index, grey] of (await pictureOf(text)).entries()) png.data.set([grey, grey, grey, 255], index * 4);
  return { name: 'photo.png', mimeType: 'image/png', buffer: PNG.sync.write(png) };
}

interface Camera {
  file: string;
  /** Call it before the screen that scans is opened: Chromium reads the film when the camera starts. */
  show: (text: string) => Promise<void>;
}

/** The usual `test`, in a browser whose camera is allowed, and sees what `camera.show` was last given. */
export const test = base.extend<object, { camera: Camera }>({
  camera: [
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'toolcrib-camera-'));
      const file = join(folder, 'film.y4m');
      const header = Buffer.from(`YUV4MPEG2 W${width} H${height} F10:1 Ip A1:1 C420jpeg\nFRAME\n`);
      const noColour = Buffer.alloc((width * height) / 2, 128);
      const show = async (text: string) =>
        writeFileSync(file, Buffer.concat([header, await pictureOf(text), noColour]));
      await show('');
      await use({ file, show });
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
    { scope: 'worker' },
  ],
  launchOptions: [
    ({ launchOptions, camera }, use) =>
      use({
        ...launchOptions,
        args: [
          ...(launchOptions.args ?? []),
          '--use-fake-ui-for-media-stream',
          '--use-fake-device-for-media-stream',
          `--use-file-for-fake-video-capture=${camera.file}`,
        ],
      }),
    { scope: 'worker' },
  ],
});
