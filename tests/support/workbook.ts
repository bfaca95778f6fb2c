import { read, utils } from 'xlsx';

/** The first sheet of a workbook: its cells, and its rows as objects keyed by header. */
export function readSheet(bytes: Uint8Array) {
  const book = read(bytes, { type: 'buffer', cellNF: true, cellStyles: true, sheetStubs: false });
  const sheet = book.Sheets[book.SheetNames[0]];
  const [headers = []] = utils.sheet_to_json<string[]>(sheet, { header: 1 });
  const cell = (row: number, header: string) => sheet[utils.encode_cell({ r: row + 1, c: headers.indexOf(header) })];
  return { sheet, headers, cell, rows: utils.sheet_to_json<Record<string, unknown>>(sheet) };
}
