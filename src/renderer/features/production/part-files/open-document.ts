import type { DocumentType } from '@shared/core/files';
import { turned, type Cutout, type OpenDocument } from './pages';

/** An `img` follows a photograph's own note of which way is up, in every browser. */
async function openPicture(bytes: Uint8Array<ArrayBuffer>): Promise<OpenDocument> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([bytes])) });
  await new Promise((resolve, reject) => {
    image.addEventListener('load', resolve);
    image.addEventListener('error', reject);
  }).finally(() => URL.revokeObjectURL(image.src));
  const size = { width: image.naturalWidth, height: image.naturalHeight };

  async function paint(canvas: HTMLCanvasElement, { left, top, scale, turns }: Cutout) {
    const pen = canvas.getContext('2d');
    if (!pen) throw new Error('There is no memory for a canvas');
    const whole = turned(size, turns);
    pen.fillStyle = '#fff';
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingQuality = 'high';
    pen.translate((whole.width * scale) / 2 - left, (whole.height * scale) / 2 - top);
    pen.rotate((turns * Math.PI) / 2);
    pen.scale(scale, scale);
    pen.drawImage(image, -size.width / 2, -size.height / 2);
  }
  return { pages: 1, page: async () => ({ ...size, paint }), close: () => image.removeAttribute('src') };
}

export const openDocument = async (type: DocumentType, bytes: Uint8Array<ArrayBuffer>): Promise<OpenDocument> =>
  type === 'pdf' ? (await import('./pdf-reader')).openPdf(bytes) : openPicture(bytes);
