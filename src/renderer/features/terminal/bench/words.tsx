import type { PileRow } from '@shared/stock/piles';
import type { ListedTool } from '@shared/terminal/tools';
import { t } from '../api/texts';

type Named = Pick<PileRow, 'productName' | 'specification'>;

export const nameOf = ({ productName, specification }: Named) => `${productName} ${specification}`.trim();

export const dotted = (...parts: (string | null | undefined | false)[]) => parts.filter(Boolean).join(' · ');

/** `YYYY-MM-DD HH:mm:ss` without its year and seconds. */
export const shortTime = (time: string) => time.slice(5, 16);

export const firstPieceTones = {
  needed: 'warn',
  asked: 'warn',
  failed: 'bad',
  passed: 'good',
  concession: 'good',
} as const;

export const isDue = ({ due }: ListedTool) => due?.state === 'overdue' || due?.state === 'soon';

export function DueTag({ line }: { line: ListedTool }) {
  const state = line.due?.state;
  if (state !== 'overdue' && state !== 'soon') return null;
  return <span className={`tag ${state === 'overdue' ? 'bad' : 'warn'}`}>{t(`bench.due.${state}`)}</span>;
}

/** A machine waits for one first piece at a time, so one page holds them all. */
export const wholeQueue = { pageSize: 500 };
