// Runs in the worker process, whose time and memory are limited: a small file can unpack to any size.
import { fileTypeFromBuffer } from 'file-type';
import { imageSize } from 'image-size';
import { getDocumentProxy } from 'unpdf';
import type { DocumentType } from '@shared/core/files';
import { Refusal } from '../refusal';

export interface Inspected {
  type: DocumentType;
  pages: number;
}

/** An A0 sheet scanned at 300 dpi has 139. */
const mostMegapixels = 150;

/** The end marker may be followed by padding, and an updated PDF has earlier ones. */
const pdfIsWhole = (bytes: Buffer) =>
  bytes.lastIndexOf('%%EOF') > Math.max(bytes.lastIndexOf('endobj'), bytes.lastIndexOf(' 0 obj'));

/** The segments before the picture itself are skipped, since a thumbnail in one has an end marker of its own. */
function jpegIsWhole(bytes: Buffer) {
  const [marker, startOfScan] = [0xff, 0xda];
  let at = 2;
  while (at + 4 <= bytes.length && bytes[at] === marker && bytes[at + 1] !== startOfScan)
    at += bytes[at + 1] === marker ? 1 : 2 + bytes.readUInt16BE(at + 2);
  return bytes.includes('ffd9', at, 'hex');
}

const isWhole: Record<DocumentType, (bytes: Buffer) => boolean> = {
  pdf: pdfIsWhole,
  png: (bytes) => bytes.includes('IEND'),
  jpg: jpegIsWhole,
};

/** By the reader that the console shows it with. A PDF that only forbids changes opens without a password. */
async function pagesOf(bytes: Uint8Array) {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, useWasm: false });
  try {
    await pdf.getPage(1);
    return pdf.numPages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** Tells a PDF or a picture by its content, and refuses whatever could not be shown. `name` is only for messages. */
export async function inspectDocument(content: Uint8Array, name: string): Promise<Inspected> {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const type = (await fileTypeFromBuffer(content).catch(() => undefined))?.ext;
  if (!type) throw new Refusal('document.error.unknownType', { name });
  if (type !== 'pdf' && type !== 'png' && type !== 'jpg')
    throw new Refusal('document.error.otherType', { name, type: type.toUpperCase() });
  if (!isWhole[type](bytes)) throw new Refusal('document.error.cutShort', { name });

  try {
    if (type === 'pdf') return { type, pages: await pagesOf(content) };
    const { width, height } = imageSize(content);
    if (width * height <= mostMegapixels * 1e6) return { type, pages: 1 };
  } catch (error) {
    const isLocked = (error as Error).name === 'PasswordException';
    throw new Refusal(isLocked ? 'document.error.password' : 'document.error.damaged', { name });
  }
  throw new Refusal('document.error.tooManyPixels', { name, limit: mostMegapixels });
}
