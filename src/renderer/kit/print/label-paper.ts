// What labels are printed on. All lengths are in millimetres.
import type { LabelPaperChoice } from '@shared/system/preferences';

export interface Size {
  width: number;
  height: number;
}

/** The labels lie in the middle of the page, with `gap` between the columns and nothing between the rows. */
export interface Paper {
  page: Size;
  label: Size;
  columns: number;
  rows: number;
  gap: number;
  /** Plain paper, which gets lines to cut along. */
  plain?: boolean;
}

const a4 = (columns: number, rows: number, width: number, height: number, gap = 0): Paper => ({
  page: { width: 210, height: 297 },
  label: { width, height },
  columns,
  rows,
  gap,
});

/** A PC remembers its choice by these names. */
export const sheets: Record<string, Paper> = {
  plain: { ...a4(3, 8, 62, 32), plain: true },
  plainSmall: { ...a4(4, 12, 46, 22), plain: true },
  '2x7': a4(2, 7, 99.1, 38.1, 2.5),
  '3x7': a4(3, 7, 63.5, 38.1, 2.5),
  '3x8': a4(3, 8, 63.5, 33.9, 2.5),
  '3x8full': a4(3, 8, 70, 37),
  '4x10full': a4(4, 10, 52.5, 29.7),
  '4x12': a4(4, 12, 45.7, 21.2, 2.5),
  '5x13': a4(5, 13, 38.1, 21.2, 2.5),
};

export const readyRolls: Size[] = [
  { width: 40, height: 30 },
  { width: 50, height: 30 },
  { width: 60, height: 40 },
  { width: 70, height: 50 },
  { width: 100, height: 50 },
];

export function paperOf(choice: LabelPaperChoice): Paper {
  if (typeof choice !== 'string') return { page: choice, label: choice, columns: 1, rows: 1, gap: 0 };
  return sheets[choice] ?? paperOf('plain');
}

/** Each label with its corner, page by page. The first `used` places of the first page stay empty. */
export function pagesOf<Label>(labels: readonly Label[], { page, label, columns, rows, gap }: Paper, used: number) {
  const left = (page.width - columns * label.width - (columns - 1) * gap) / 2;
  const top = (page.height - rows * label.height) / 2;
  const pages: { label: Label; left: number; top: number }[][] = [];
  for (const [index, one] of labels.entries()) {
    const place = used + index;
    (pages[Math.floor(place / (columns * rows))] ??= []).push({
      label: one,
      left: left + (place % columns) * (label.width + gap),
      top: top + (Math.floor(place / columns) % rows) * label.height,
    });
  }
  return pages;
}
