// PDF files and pictures as a shop's programs would write them, and worse.
import { PDFDocument, PDFString, drawObject, rgb, scale } from '@cantoo/pdf-lib';
import { PNG } from 'pngjs';

export const fileOf = (name: string, bytes: Uint8Array | string) => new File([bytes as BlobPart], name);

/** `prepare` may change it before it is written. Its first page is red on the left and white on the right. */
export async function pdfBytes(title = 'Drawing', prepare = (_pdf: PDFDocument): unknown => undefined) {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage([800, 600]);
  page.drawRectangle({ x: 0, y: 0, width: 400, height: 600, color: rgb(1, 0, 0) });
  page.drawText(title, { x: 420, y: 550 });
  await prepare(pdf);
  return Buffer.from(await pdf.save());
}

/** Blue on the left and white on the right. */
export function pngBytes(width = 80, height = 60) {
  const picture = new PNG({ width, height });
  for (let at = 0; at < width * height; at += 1)
    picture.data.writeUInt32BE(at % width < width / 2 ? 0x0000ffff : 0xffffffff, 4 * at);
  return PNG.sync.write(picture);
}

/**
 * A PDF whose script, whole-page link and attachment each lead to `address`. Its second page is a black scan in fax
 * coding, and its third a large 国 in a font that is not embedded.
 */
export const activePdf = (address: string) =>
  pdfBytes('Active', async (pdf) => {
    const { context } = pdf;
    const script = `app.alert('ran'); app.launchURL('${address}/script'); globalThis.ranFromFile = true`;
    pdf.addJavaScript('start', script);
    pdf.catalog.set(context.obj('OpenAction'), context.obj({ S: 'JavaScript', JS: PDFString.of(script) }));
    const link = { S: 'URI', URI: PDFString.of(`${address}/link`) };
    const annotation = context.obj({ Type: 'Annot', Subtype: 'Link', Rect: [0, 0, 800, 600], A: link });
    pdf.getPage(0).node.addAnnot(context.register(annotation));
    await pdf.attach(Buffer.from(`<script>fetch('${address}/attachment')</script>`), 'open-me.html');

    // A run of no white and eight black dots, and then seven rows like it.
    const scan = context.stream(Buffer.from('26a2fffe002002', 'hex'), {
      Subtype: 'Image',
      Width: 8,
      Height: 8,
      BitsPerComponent: 1,
      ColorSpace: 'DeviceGray',
      Filter: 'CCITTFaxDecode',
      DecodeParms: { K: -1, Columns: 8, Rows: 8 },
    });
    const scanned = pdf.addPage([800, 600]);
    scanned.pushOperators(scale(800, 600), drawObject(scanned.node.newXObject('Scan', context.register(scan))));

    const named = { Type: 'Font', BaseFont: 'STSong-Light' };
    const glyphs = {
      ...named,
      Subtype: 'CIDFontType0',
      CIDSystemInfo: { Registry: PDFString.of('Adobe'), Ordering: PDFString.of('GB1'), Supplement: 2 },
      FontDescriptor: { Type: 'FontDescriptor', FontName: 'STSong-Light', Flags: 6 },
    };
    const font = context.obj({ ...named, Subtype: 'Type0', Encoding: 'GBK-EUC-H', DescendantFonts: [glyphs] });
    const written = pdf.addPage([800, 600]).node;
    written.setFontDictionary(context.obj('Song'), context.register(font));
    written.addContentStream(context.register(context.stream('BT /Song 500 Tf 150 100 Td <B9FA> Tj ET')));
  });
