import { useLayoutEffect, useState } from 'react';
import type { Translate } from '@shared/core/i18n/messages';
import type { Action } from '../actions/action';
import { splitRowActions } from '../actions/ActionButtons';
import type { TitledColumn } from './use-columns';

let context: CanvasRenderingContext2D | null | undefined;

/** How many pixels a text takes in the table's font, so that headers and action links are never cut. */
function textWidth(text: string, font: { fontSize: number; fontFamily: string }, weight = 400): number {
  context ??= document.createElement('canvas').getContext('2d');
  if (!context) return text.length * font.fontSize;
  context.font = `${weight} ${font.fontSize}px ${font.fontFamily}`;
  return Math.ceil(context.measureText(text).width);
}

type Font = Parameters<typeof textWidth>[1];

const cellPadding = 22;

/** A tree's rows at every depth. */
export const withChildren = <Row extends object>(rows: readonly Row[]): Row[] =>
  rows.flatMap((row) => [row, ...withChildren((row as { children?: Row[] | null }).children ?? [])]);

/** The declared width, or more where the header or a tag would be cut in this language, and how far it may shrink. */
export function columnWidth(
  { key, width, title, choices, sized }: TitledColumn,
  values: readonly unknown[],
  sortable: boolean,
  font: Font,
  t: Translate,
) {
  const labels =
    choices?.values
      .filter((code) => values.some((value) => String(value) === code))
      .map((code) => t(choices.label(code))) ?? [];
  const tags = labels.map((label) => textWidth(label, { ...font, fontSize: 12 }) + 18);
  const minWidth = cellPadding + Math.max(textWidth(title, font, 600) + (sortable ? 18 : 0), ...tags);
  return { key, width: Math.max(width, minWidth), minWidth: sized ? Math.max(width, minWidth) : minWidth };
}

/** Enough for the row with the most actions. */
export function actionsWidth(actionsByRow: readonly Action[][], font: Font, t: Translate) {
  const widths = actionsByRow.map(splitRowActions).map(({ shown, more }) => {
    return shown.reduce(
      (sum, { label }) => sum + textWidth(label, font) + 14,
      more.length > 0 ? textWidth(t('kit.more'), font) + 36 : 0,
    );
  });
  return cellPadding + Math.max(textWidth(t('kit.actions'), font, 600), ...widths);
}

const widestScrollBar = 20;

interface Measured {
  room: number;
  /** The widest content in each column. */
  contents: Record<string, number>;
}

function measure(table: HTMLElement): Measured {
  const range = document.createRange();
  const contents: Measured['contents'] = {};
  for (const cell of table.querySelectorAll<HTMLElement>('td[data-column]')) {
    const key = cell.dataset.column ?? '';
    range.selectNodeContents(cell);
    contents[key] = Math.max(contents[key] ?? 0, Math.ceil(range.getBoundingClientRect().width));
  }
  return { room: table.querySelector('.ant-table-body, .ant-table-content')?.clientWidth ?? 0, contents };
}

interface ShrinkableColumn {
  key: string;
  width: number;
  minWidth: number;
}

/**
 * Column widths for a table that would scroll sideways: each gives up its share of the space that its rows leave
 * empty. `others` is the width of what is not among the columns.
 */
export function useFittedWidths(
  table: () => HTMLElement | undefined,
  columns: readonly ShrinkableColumn[],
  others: number,
) {
  const [measured, setMeasured] = useState<Measured>();
  const wanted = columns.reduce((sum, { width }) => sum + width, others);

  useLayoutEffect(() => {
    const element = table();
    if (!element) return undefined;
    // It reports once at the start, and again when a hidden tab comes back.
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === 0) return;
      const next = element.clientWidth < wanted + widestScrollBar ? measure(element) : undefined;
      setMeasured((before) => (JSON.stringify(before) === JSON.stringify(next) ? before : next));
    });
    observer.observe(element);
    return () => observer.disconnect();
  });

  if (!measured || wanted <= measured.room) return columns.map(({ width }) => width);
  const spareIn = ({ key, width, minWidth }: ShrinkableColumn) =>
    Math.max(width - Math.max(minWidth, (measured.contents[key] ?? 0) + cellPadding), 0);
  const spare = columns.reduce((sum, column) => sum + spareIn(column), 0);
  const share = Math.min((wanted - measured.room) / spare, 1);
  return columns.map((column) => column.width - Math.ceil(spareIn(column) * share));
}
