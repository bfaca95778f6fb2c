// A file is judged by its content. Its name says .xls whether it is a workbook, a web page or a CSV file.
import type { CellObject, ParsingOptions, Range, WorkBook } from 'xlsx';
import { Refusal } from '../refusal';
import { checkArchive, checkRecords } from './check-archive';
import { loadXlsx } from './library';
import { simplified } from './match-headers';

/** One visible sheet. Its rows and their cells are sparse arrays. */
export interface Grid {
  name: string;
  rows: (CellObject | undefined)[][];
  merges: Range[];
  date1904: boolean;
  /** The rows that are hidden or filtered out, from 0. */
  hidden?: Set<number>;
  /** Of a CSV file: how many fields each row has, the empty ones too. */
  widths?: number[];
}

const options: ParsingOptions = { dense: true, cellNF: true, cellText: false, cellHTML: false };

const startsWith = (bytes: Buffer, hex: string) => bytes.toString('hex', 0, hex.length / 2) === hex;

function gridsOf({ SheetNames, Sheets, Workbook }: WorkBook): Grid[] {
  const date1904 = !!Workbook?.WBProps?.date1904;
  return SheetNames.flatMap((name, index) => {
    if (Workbook?.Sheets?.[index]?.Hidden) return [];
    const sheet = Sheets[name];
    // xlsx leaves out a sheet that it could not parse, and says nothing.
    if (!sheet) throw new Error(`The sheet ${name} could not be read`);
    const hidden = new Set(sheet['!rows']?.flatMap((row, at) => (row?.hidden ? at : [])));
    return { name, rows: sheet['!data'] ?? [], merges: sheet['!merges'] ?? [], date1904, hidden };
  });
}

/** What Excel saves on a Chinese Windows. With Western code pages among them, short GBK files are misread. */
const encodings = ['utf-8', 'utf-16-le', 'utf-16-be', 'gb18030'];

/** Throws if the bytes are not text. */
async function decode(bytes: Buffer, headers: readonly string[]) {
  // Under English headers, a few words in GBK pass for Big5, and Φ becomes 朴. So it takes more: a header in
  // Big5, or codes that GBK leaves to private use, where Big5 has many of its commonest characters.
  const start = bytes.subarray(0, 65_536);
  const asBig5 = simplified(new TextDecoder('big5').decode(start));
  const mayBeBig5 =
    headers.some((name) => /\p{Script=Han}/u.test(name) && asBig5.includes(simplified(name))) ||
    /\p{Private_Use}/u.test(new TextDecoder('gb18030').decode(start)) ||
    /charset=\W?big5/i.test(asBig5);
  const { chardet } = await import('jschardet');
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: mayBeBig5 ? [...encodings, 'big5'] : encodings,
    noMatchEncoding: 'gb18030',
    maxBytes: bytes.length,
  });
  return new TextDecoder(String(encoding).replace('utf-16-', 'utf-16'), { fatal: true }).decode(bytes);
}

/**
 * A cell such as `"A" type` is text, quotes and all. Papa would read on into the next rows, so it is quoted as Excel
 * would have. One with an odd quote or a line break is left to be refused: it may have swallowed its neighbours.
 */
function quoteLooseCells(text: string, separators: string) {
  const ends = `${separators.replace(/\W/g, '\\$&')}\n`;
  const cells = new RegExp(`(?<=^|[${ends}])"[^"]*(?:""[^"]*)*"(?!")([^${ends}]*)`, 'g');
  return text.replace(cells, (cell, rest: string) =>
    rest.trim() && !cell.includes('\n') && cell.split('"').length % 2 ? `"${cell.replaceAll('"', '""')}"` : cell,
  );
}

/** CSV, also with tabs or semicolons. Excel's first line "sep=;" names the separator. */
async function csvGrid(text: string): Promise<Grid> {
  const { default: Papa } = await import('papaparse');
  const [declaration = '', declared] = /^sep=(.)\r?\n/.exec(text) ?? [];
  const body = text.slice(declaration.length).replace(/\r\n?/g, '\n');
  // Titles and empty lines mislead Papa's choice of separator, but the rows need them for their numbers.
  const table = quoteLooseCells(body.slice(0, 65_536), '\t;,|').replace(/^[^\t;,|"\n]+$/gm, '');
  const { delimiter } = Papa.parse(table, { delimiter: declared, preview: 10, skipEmptyLines: true }).meta;
  const { data, errors } = Papa.parse<string[]>(quoteLooseCells(body, delimiter), { delimiter });
  const openQuote = errors.find(({ type }) => type === 'Quotes');
  if (openQuote) throw new Refusal('excel.error.openQuote', { line: (openQuote.row ?? 0) + 1 });
  const rows = data.map((fields) => fields.map((v): CellObject | undefined => (v ? { t: 's', v } : undefined)));
  return { name: 'Sheet1', rows, merges: [], date1904: false, widths: data.map(({ length }) => length) };
}

async function open(bytes: Buffer, headers: readonly string[]): Promise<Grid[]> {
  const { read } = await loadXlsx();
  if (startsWith(bytes, '504b0304')) {
    const { checked, hidesRows } = await checkArchive(bytes);
    // xlsx tells which rows are hidden only along with the styles, which take long to read.
    return gridsOf(read(checked, { ...options, type: 'buffer', cellStyles: hidesRows }));
  }
  if (startsWith(bytes, 'd0cf11e0')) {
    checkRecords(bytes);
    return gridsOf(read(bytes, { ...options, type: 'buffer' }));
  }

  const text = await decode(bytes, headers);
  if (text.includes('\0')) throw new Error('Neither a workbook nor text');
  if (!text.trimStart().startsWith('<')) return [await csvGrid(text)];
  if (!/<(?:\w+:)?Workbook[\s>]/.test(text)) return (await import('./html-tables')).htmlTables(text);
  if (!/<\/(?:\w+:)?Workbook>/.test(text)) throw new Error('The workbook has no end');
  return gridsOf(read(text, { ...options, type: 'string', raw: true }));
}

const isLocked = (error: unknown) => error instanceof Error && /password|encrypt/i.test(error.message);

/** "Protect workbook" encrypts a file with this key, which every spreadsheet program tries without asking. */
const builtInKey = 'VelvetSweatshop';

async function unlock(bytes: Buffer) {
  const { decrypt } = await import('officecrypto-tool');
  return decrypt(bytes, { password: builtInKey }).catch(() => {
    throw new Refusal('excel.error.passwordProtected');
  });
}

export async function openFile(bytes: Uint8Array, headers: readonly string[]): Promise<Grid[]> {
  if (bytes.length === 0) throw new Refusal('excel.error.empty');
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    return await open(file, headers).catch(async (error: unknown) => {
      if (error instanceof Refusal || !isLocked(error)) throw error;
      return open(await unlock(file), headers);
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(isLocked(error) ? 'excel.error.passwordProtected' : 'excel.error.damaged');
  }
}
