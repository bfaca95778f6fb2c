// Loaded on demand: the reader is several times the size of the whole terminal.
import { BarcodeDetector, prepareZXingModule } from 'barcode-detector/ponyfill';
import wasm from 'zxing-wasm/reader/zxing_reader.wasm?url';

/** By itself the library would fetch its wasm from the internet. */
export const prepare = () => prepareZXingModule({ overrides: { locateFile: () => wasm }, fireImmediately: true });

let detector: BarcodeDetector | undefined;

/** The text of the largest code in the picture, which is the one that was aimed at. */
export async function readCode(picture: HTMLVideoElement | Blob) {
  detector ??= new BarcodeDetector({ formats: ['qr_code', 'data_matrix', 'code_128', 'code_39', 'ean_13', 'upc_a'] });
  const codes = await detector.detect(picture);
  return codes.sort((a, b) => b.boundingBox.width - a.boundingBox.width)[0]?.rawValue;
}
