// CSV, and its kin with tabs or semicolons.
import { read } from 'xlsx';
import { Refusal } from '../refusal';
import type { Grid } from './open-file';

const separators = ['\t', ';', ',', '|'];
const quotedField = /(?<=^|[\t;,|\r\n])"[^"]*(?:""[^"]*)*"/g;

export function separatedText(text: string): Grid {
  const [{ length }, declared] = /^sep=(.)\r?\n/.exec(text) ?? [''];
  const body = text.slice(length);
  const lines = body.replace(quotedField, '').split(/\r\n?|\n/);
  // xlsx would take the commonest mark, and a few notes with commas in them outnumber the tabs.
  const counts = separators.map((mark) => lines.filter((line) => line.includes(mark)).length);
  const separator = declared ?? separators[counts.indexOf(Math.max(...counts))] ?? ',';
  // The first line also keeps it from taking a file that starts with "TABLE" or "ID" for another format.
  const { SheetNames, Sheets } = read(`sep=${separator}\n${body}`, { type: 'string', dense: true, raw: true });
  const [name = ''] = SheetNames;
  const rows = Sheets[name]?.['!data'] ?? [];

  // A quote that is never closed takes the rows after it into its cell, and stays there itself.
  const isOpen = (value: unknown) =>
    typeof value === 'string' &&
    /^".*[\r\n]\s*\S/.test(value) &&
    [separator, '\n'].some((before) => text.includes(before + value));
  rows.forEach((cells, row) => {
    if (cells.some(({ v }) => isOpen(v))) throw new Refusal('excel.error.openQuote', { line: row + 1 });
  });
  return { name, rows, merges: [], date1904: false, widths: lines.map((line) => line.split(separator).length) };
}
