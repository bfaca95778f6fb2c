import { deflateRawSync, inflateRawSync, type InflateRaw as Engine } from 'node:zlib';
import { importLimits } from '@shared/core/api/imports';
import { megabyte } from '@shared/core/files';

/** What xlsx expects of zlib's class of this name, which has since lost `bytesRead`. */
class InflateRaw {
  bytesRead = 0;

  _processChunk(packed: Uint8Array) {
    const options = { info: true, maxOutputLength: importLimits.unpackedMegabytes * megabyte };
    const { buffer, engine } = inflateRawSync(packed, options) as unknown as { buffer: Buffer; engine: Engine };
    this.bytesRead = engine.bytesWritten;
    return buffer;
  }
}

/** Higher levels take twice as long for a file that is a tenth smaller. */
const zlib = { InflateRaw, deflateRawSync: (bytes: Uint8Array) => deflateRawSync(bytes, { level: 3 }) };

/** xlsx with Node's own zlib, which is faster than the one that it brings and packs tighter. */
export async function loadXlsx() {
  const xlsx = await import('xlsx');
  (xlsx.CFB as { utils: { use_zlib: (native: typeof zlib) => void } }).utils.use_zlib(zlib);
  return xlsx;
}
