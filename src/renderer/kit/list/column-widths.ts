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

/** Both sides of a cell, and two pixels to spare. `list.css` has the tight one. */
const cellPadding = 22;
const tightPadding = 14;

/** A tree's rows at every depth. */
export const withChildren = <Row extends object>(rows: readonly Row[]): Row[] =>
  rows.flatMap((row) => [row, ...withChildren((row as { children?: Row[] | null }).children ?? [])]);

/** The narrowest that a header can be on two lines. Chinese breaks anywhere, and English between words. */
function twoLineWidth(title: string, font: Font) {
  const parts = title.replace(/\p{Script=Han}(?=\p{Script=Han})/gu, '$&\n').split(/(?= )|\n/);
  const lineWidth = (line: string[]) => textWidth(line.join('').trim(), font, 600);
  return Math.min(...parts.map((_, at) => Math.max(lineWidth(parts.slice(0, at)), lineWidth(parts.slice(at)))));
}

/** A narrower column of this kind shows only the date. */
export const showsTime = ({ kind, width }: TitledColumn) => kind === 'time' && width >= 150;

/** The declared width, or more where the header or a tag would be cut in this language, and what limits its shrinking. */
export function columnWidth(
  column: TitledColumn,
  values: readonly unknown[],
  { sortable, plain }: { sortable: boolean; plain: boolean },
  font: Font,
  t: Translate,
) {
  const { key, kind, width, title, choices, sized } = column;
  const labels =
    choices?.values
      .filter((code) => values.some((value) => String(value) === code))
      .map((code) => t(choices.label(code))) ?? [];
  const tags = labels.map((label) => textWidth(label, { ...font, fontSize: 12 }) + 18);
  const withHeader = (header: number) => Math.max(header + (sortable ? 18 : 0), ...tags);
  const oneLine = withHeader(textWidth(title, font, 600));
  return {
    key,
    width: Math.max(width, oneLine + cellPadding),
    sized,
    oneLine,
    twoLines: () => withHeader(twoLineWidth(title, font)),
    // A time may be on two lines just now, so it cannot be measured. A page's own cell may hold more than the time.
    time: showsTime(column)
      ? { whole: plain ? textWidth('0000-00-00 00:00:00', font) : width, date: textWidth('0000-00-00', font) }
      : undefined,
    // Half a name still says something, and its tooltip says the rest. Half a code or a figure misleads.
    cuttable: kind === 'text' && !/code$/i.test(key),
  };
}

type FittedColumn = ReturnType<typeof columnWidth>;

/** Enough for the row with the most actions. */
export function actionsWidth(actionsByRow: readonly Action[][], tight: boolean, font: Font, t: Translate) {
  const widths = actionsByRow.map(splitRowActions).map(({ shown, more }) => {
    return shown.reduce(
      (sum, { label }) => sum + textWidth(label, font) + (tight ? 10 : 14),
      more.length > 0 ? textWidth(t('kit.more'), font) + 36 : 0,
    );
  });
  return (tight ? tightPadding : cellPadding) + Math.max(textWidth(t('kit.actions'), font, 600), ...widths);
}

const widestScrollBar = 20;

interface Measured {
  room: number;
  /** The widest content in each column. */
  contents: Record<string, number>;
}

/** A bar, say, is as wide as its cell is made. It keeps its declared width, since measuring it would never settle. */
const fillsCell = (child: Element) =>
  !child.matches('.cell-below, .ant-table-row-indent, .ant-table-row-expand-icon') &&
  ['block', 'flex', 'grid'].includes(getComputedStyle(child).display);
const anyWidth = 10_000;

function measure(table: HTMLElement): Measured {
  const range = document.createRange();
  const contents: Measured['contents'] = {};
  for (const cell of table.querySelectorAll<HTMLElement>('td[data-column], [data-total]')) {
    const key = cell.dataset.column ?? cell.dataset.total ?? '';
    range.selectNodeContents(cell);
    const width = [...cell.children].some(fillsCell) ? anyWidth : Math.ceil(range.getBoundingClientRect().width);
    contents[key] = Math.max(contents[key] ?? 0, width);
  }
  return { room: table.querySelector('.ant-table-body, .ant-table-content')?.clientWidth ?? 0, contents };
}

/** A text is not cut shorter than this, which holds six Chinese characters. */
const shortestCut = 84;

/** What a table gives up in turn, before it scrolls sideways: each step's width for a column with this content. */
const steps: ((column: FittedColumn, content: number) => number)[] = [
  // The space that its rows leave empty,
  ({ oneLine }, content) => Math.max(oneLine, content) + cellPadding,
  // some of the space between columns,
  ({ oneLine }, content) => Math.max(oneLine, content) + tightPadding,
  // headers on one line,
  ({ twoLines }, content) => Math.max(twoLines(), content) + tightPadding,
  // the date and the time on one line,
  ({ twoLines, time }, content) => Math.max(twoLines(), time?.date ?? content) + tightPadding,
  // and the ends of its longest texts.
  ({ twoLines, time, cuttable }, content) => {
    const longest = cuttable && content < anyWidth ? shortestCut : anyWidth;
    return Math.max(twoLines(), time?.date ?? Math.min(content, longest)) + tightPadding;
  },
];

const sumOf = (widths: readonly number[]) => widths.reduce((sum, width) => sum + width, 0);

/** The width of what is not among the columns: check boxes and actions. */
type Others = (tight: boolean) => number;

/** Takes no more of the steps than the room requires. A table that cannot fit anyway takes only the first. */
function fit(columns: readonly FittedColumn[], { contents, room }: Measured, others: Others) {
  let wider = columns.map(({ width }) => width);
  let roomy: number[] | undefined;
  for (const step of steps) {
    const tight = !!roomy;
    const left = room - others(tight);
    const narrower = columns.map((column) => {
      const most = column.width - (tight ? cellPadding - tightPadding : 0);
      const content = column.time?.whole ?? contents[column.key] ?? 0;
      return column.sized ? column.width : Math.min(most, step(column, content));
    });
    if (sumOf(narrower) <= left) {
      const share = Math.max(sumOf(wider) - left, 0) / (sumOf(wider) - sumOf(narrower) || 1);
      const widths = wider.map((width, index) => width - Math.ceil((width - (narrower[index] ?? 0)) * share));
      return { widths, tight };
    }
    roomy ??= narrower;
    wider = narrower;
  }
  return { widths: roomy ?? wider, tight: false };
}

/** Column widths that keep a table from scrolling sideways, and whether its cells must be `tight` for them. */
export function useFittedWidths(
  table: () => HTMLElement | undefined,
  columns: readonly FittedColumn[],
  others: Others,
) {
  const [measured, setMeasured] = useState<Measured>();
  const wanted = columns.reduce((sum, { width }) => sum + width, others(false));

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

  if (!measured || wanted <= measured.room) return { widths: columns.map(({ width }) => width), tight: false };
  return fit(columns, measured, others);
}
