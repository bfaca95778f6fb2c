// A file is judged by its content. Its name says .xls whether it is a workbook, a web page or a CSV file.
import type { CellObject, ParsingOptions, Range, WorkBook } from 'xlsx';
import { Refusal } from '../refusal';
import { checkArchive } from './check-archive';
import { checkRecords } from './check-records';
import { loadXlsx } from './library';
import { separatedText } from './separated-text';

/** One visible sheet. Its rows and their cells are sparse arrays. */
export interface Grid {
  name: string;
  rows: (CellObject | undefined)[][];
  merges: Range[];
  date1904: boolean;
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
    return { name, rows: sheet['!data'] ?? [], merges: sheet['!merges'] ?? [], date1904 };
  });
}

/** xlsx garbles every encoding but UTF-8 with a byte order mark, so it is given text. */
function decode(bytes: Buffer): string {
  if (startsWith(bytes, 'fffe')) return new TextDecoder('utf-16le').decode(bytes);
  if (startsWith(bytes, 'feff')) return new TextDecoder('utf-16be').decode(bytes);
  if (bytes.includes(0)) throw new Error('Neither a workbook nor text');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const declared = /charset=["']?(big5)/i.exec(bytes.toString('latin1', 0, 2000))?.[1];
    return new TextDecoder(declared ?? 'gb18030', { fatal: true }).decode(bytes);
  }
}

async function open(bytes: Buffer): Promise<Grid[]> {
  const { read } = await loadXlsx();
  if (startsWith(bytes, '504b0304')) return gridsOf(read(await checkArchive(bytes), { ...options, type: 'buffer' }));
  if (startsWith(bytes, 'd0cf11e0')) {
    checkRecords(bytes);
    return gridsOf(read(bytes, { ...options, type: 'buffer' }));
  }

  const text = decode(bytes);
  if (!text.trimStart().startsWith('<')) return [separatedText(text)];
  if (!/<(?:\w+:)?Workbook[\s>]/.test(text)) return (await import('./html-tables')).htmlTables(text);
  if (!/<\/(?:\w+:)?Workbook>/.test(text)) throw new Error('The workbook has no end');
  return gridsOf(read(text, { ...options, type: 'string', raw: true }));
}

export async function openFile(bytes: Uint8Array): Promise<Grid[]> {
  if (bytes.length === 0) throw new Refusal('excel.error.empty');
  try {
    return await open(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const isLocked = error instanceof Error && /password|encrypt/i.test(error.message);
    throw new Refusal(isLocked ? 'excel.error.passwordProtected' : 'excel.error.damaged');
  }
}
