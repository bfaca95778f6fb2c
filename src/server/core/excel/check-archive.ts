// xlsx unpacks whatever it is given, and takes seconds to parse it. This looks first, and costs a fraction of that.
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { CFB } from 'xlsx';
import { fromBufferPromise } from 'yauzl';
import { importLimits } from '@shared/core/api/imports';
import { megabyte } from '@shared/core/files';
import { Refusal } from '../refusal';

const container = CFB as {
  read: (bytes: Buffer, options: object) => object;
  find: (file: object, name: string) => { content: Uint8Array } | null;
  utils: { cfb_new: () => object; cfb_add: (archive: object, name: string, content: Buffer) => void };
  write: (archive: object, options: object) => Buffer;
};

/** Room for titles, the header and totals. The reader counts exactly. */
const otherRows = 200;

/** The rows that hold a value. Those that are only formatted do not count. */
function filledRows(xml: string) {
  const value = /<\/(?:\w+:)?(?:v|is)>/g;
  let count = 0;
  while (value.test(xml)) {
    count += 1;
    value.lastIndex = xml.indexOf('row>', value.lastIndex) + 1 || xml.length;
  }
  return count;
}

/** The code of the error #GETTING_DATA, which stands here for a formula without a saved value. */
export const notCalculated = 43;

/** xlsx reads such a formula as 0 or as an empty cell. One whose result is an empty text has the type "str". */
const markUncalculated = (xml: string) =>
  xml.replace(
    /<c ((?:(?!t="str")[^<>])*)>(<f(?: [^<>]*)?(?:\/>|>[^<]*<\/f>))(?:<v ?\/>|<v><\/v>)?<\/c>/g,
    (_, attributes: string, formula: string) =>
      `<c ${attributes.replace(/\bt="\w+"/, '')} t="e">${formula}<v>#GETTING_DATA</v></c>`,
  );

/** Refuses an .xlsx file that unpacks to too much, and throws if it is damaged. `checked` are the bytes to parse. */
export async function checkArchive(bytes: Buffer) {
  const archive = await fromBufferPromise(bytes);
  const parts = new Map<string, Buffer>();
  let [unpacked, isMarked, hidesRows] = [0, false, false];
  for await (const entry of archive.eachEntry()) {
    const { fileName, uncompressedSize } = entry;
    unpacked += uncompressedSize;
    if (unpacked > importLimits.unpackedMegabytes * megabyte)
      throw new Refusal('excel.error.unpacksTooLarge', { limit: importLimits.unpackedMegabytes });
    // The stream fails as soon as a part turns out larger than it claims.
    const part = await buffer(await archive.openReadStreamPromise(entry));
    if (crc32(part) !== entry.crc32) throw new Error(`${fileName} fails its checksum`);

    const xml = /worksheets\/[^/]+\.xml$/i.test(fileName) ? part.toString('latin1') : '';
    if (filledRows(xml) > importLimits.rows + otherRows)
      throw new Refusal('excel.error.tooManyRows', { limit: importLimits.rows });
    hidesRows ||= xml.includes('hidden=') && /row [^<>]*hidden=["'](?:1|true)/.test(xml);
    const marked = xml.includes('<f') ? markUncalculated(xml) : xml;
    isMarked ||= marked !== xml;
    if (part.length > 0) parts.set(fileName, marked === xml ? part : Buffer.from(marked, 'latin1'));
  }
  if (!isMarked) return { checked: bytes, hidesRows };

  const repacked = container.utils.cfb_new();
  for (const [name, part] of parts) container.utils.cfb_add(repacked, name, part);
  return { checked: container.write(repacked, { fileType: 'zip', type: 'buffer' }), hidesRows };
}

const [beginning, end] = [0x0809, 0x000a];

/** Throws if an .xls file breaks off inside a sheet. It has no checksum, and xlsx would give the rows up to there. */
export function checkRecords(bytes: Buffer) {
  const stream = Buffer.from(container.find(container.read(bytes, { type: 'buffer' }), '/Workbook')?.content ?? []);
  let open = 0;
  for (let at = 0; at + 4 <= stream.length; at += 4 + stream.readUInt16LE(at + 2)) {
    const type = stream.readUInt16LE(at);
    if (type === beginning) open += 1;
    else if (type === end) open -= 1;
    // Zeros are a wiped stretch. A record of type 0 that has a length is what decrypting leaves of the key.
    else if (stream.readUInt32LE(at) === 0 || open === 0) break;
  }
  if (open > 0) throw new Error('A sheet has no end');
}
