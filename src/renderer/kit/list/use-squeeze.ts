import { useLayoutEffect, useState } from 'react';
import { cellPadding } from './column-widths';

/** At its widest. */
const scrollBar = 20;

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

export interface Yielding {
  key: string;
  width: number;
  /** It is never made narrower than this. */
  least: number;
}

/**
 * Column widths for a table that would scroll sideways: each gives up its share of the space that its rows leave
 * empty. `others` is the width of what is not among the columns.
 */
export function useSqueeze(table: () => HTMLElement | undefined, columns: readonly Yielding[], others: number) {
  const [measured, setMeasured] = useState<Measured>();
  const wanted = columns.reduce((sum, { width }) => sum + width, others);

  useLayoutEffect(() => {
    const element = table();
    if (!element) return undefined;
    // It reports once at the start, and again when a hidden tab comes back.
    const observer = new ResizeObserver(() => {
      if (element.clientWidth === 0) return;
      const next = element.clientWidth < wanted + scrollBar ? measure(element) : undefined;
      setMeasured((before) => (JSON.stringify(before) === JSON.stringify(next) ? before : next));
    });
    observer.observe(element);
    return () => observer.disconnect();
  });

  if (!measured || wanted <= measured.room) return columns.map(({ width }) => width);
  const spareIn = ({ key, width, least }: Yielding) =>
    Math.max(width - Math.max(least, (measured.contents[key] ?? 0) + cellPadding), 0);
  const spare = columns.reduce((sum, column) => sum + spareIn(column), 0);
  const share = Math.min((wanted - measured.room) / spare, 1);
  return columns.map((column) => column.width - Math.ceil(spareIn(column) * share));
}
