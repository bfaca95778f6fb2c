// Files as people save them, for imports, and reading what is exported.
import { CFB, read, utils, write, type BookType, type WorkSheet } from 'xlsx';
import type { ImportPreview } from '@shared/core/api/imports';

export type Rows = unknown[][];

/** A value may be a whole cell, such as `{ t: 'n', v: 123, z: '00000' }`. */
export const sheetOf = (rows: Rows, merges: string[] = []): WorkSheet => ({
  ...utils.aoa_to_sheet(structuredClone(rows)),
  '!merges': merges.map(utils.decode_range),
});

export function bookOf(sheets: Record<string, WorkSheet>, bookType: BookType = 'xlsx', Workbook = {}): Buffer {
  const book = { SheetNames: Object.keys(sheets), Sheets: sheets, Workbook };
  return write(book, { type: 'buffer', bookType, compression: true });
}

export const workbookOf = (rows: Rows, bookType?: BookType) => bookOf({ Sheet1: sheetOf(rows) }, bookType);

export const fileOf = (content: Rows | Uint8Array, name = 'import.xlsx') =>
  new File([(content instanceof Uint8Array ? content : workbookOf(content)) as BlobPart], name);

/** An .xlsx file whose first sheet's XML has been changed. */
export function withSheetXml(bytes: Buffer, change: (xml: string) => string): Buffer {
  const archive = CFB.read(bytes, { type: 'buffer' });
  const part = CFB.find(archive, '/xl/worksheets/sheet1.xml');
  part.content = Buffer.from(change(Buffer.from(part.content).toString()));
  part.size = part.content.length;
  return CFB.write(archive, { fileType: 'zip', type: 'buffer', compression: true });
}

/** Node can decode GBK and Big5 but not encode them, so the table is read backwards. */
function encoded(encoding: string, text: string): Buffer {
  const decoder = new TextDecoder(encoding);
  const codes = new Map<string, number[]>();
  for (let lead = 0x81; lead < 0xff; lead += 1)
    for (let trail = 0x40; trail < 0xff; trail += 1)
      codes.set(decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]);
  return Buffer.from(Array.from(text).flatMap((letter) => codes.get(letter) ?? letter.charCodeAt(0)));
}

export const inGbk = (text: string) => encoded('gbk', text);
export const inBig5 = (text: string) => encoded('big5', text);

/** Imports as a client, and gives the result, or the refused cells as `row column: message`. */
export function importerOf(client, { upload, preview }, usual = {}) {
  const input = (content, { matching, ...more }: { matching?: object }) => ({
    file: fileOf(content),
    ...usual,
    ...more,
    ...(matching && { matching: typeof matching === 'string' ? matching : JSON.stringify(matching) }),
  });
  return {
    preview: (content: Rows | Uint8Array, more = {}): Promise<ImportPreview> =>
      client.call(preview, input(content, more)),
    run: (content: Rows | Uint8Array, more = {}) => client.call(upload, input(content, more)),
    async errors(content: Rows | Uint8Array, more = {}): Promise<string[]> {
      const { data, msg, code } = await client.attempt(upload, input(content, more));
      if (code === 200) return [];
      return (
        data?.map(({ characteristic, column, errorMessage }) => `${characteristic} ${column}: ${errorMessage}`) ?? [msg]
      );
    },
  };
}

export const counted = (added: number, updated: number, unchanged: number) => ({ added, updated, unchanged });

/** The first sheet of a workbook: its cells, and its rows as objects keyed by header. */
export function readSheet(bytes: Uint8Array) {
  const book = read(bytes, { type: 'buffer', cellNF: true, cellStyles: true, sheetStubs: false });
  const sheet = book.Sheets[book.SheetNames[0]];
  const [headers = []] = utils.sheet_to_json<string[]>(sheet, { header: 1 });
  const cell = (row: number, header: string) => sheet[utils.encode_cell({ r: row + 1, c: headers.indexOf(header) })];
  return { sheet, headers, cell, rows: utils.sheet_to_json<Record<string, unknown>>(sheet) };
}
