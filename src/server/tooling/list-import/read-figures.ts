// A sheet's edges and life, where the header leaves open what they count.
import type { Work } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { simplified } from '@server/core/excel/match-headers';
import { folded } from '@server/core/excel/tidy';
import type { ListLine, ListSheet } from './columns';

const headerOf = (sheet: ListSheet, column: 'edges' | 'piecesPerEdge') =>
  simplified(folded(sheet.headerOf(column) ?? ''));

/** 刃数 is an insert's edges in one shop and an end mill's flutes in the next. Four flutes wear out together, as one edge. */
export function edgesIn({ t }: Work, sheet: ListSheet, line: ListLine, product: Row<'product'>) {
  const { edges } = line.values;
  const isSolid = !product.cuttingEdges && !!(product.flutes || product.diameter || product.thread);
  if (!edges || edges === 1 || !isSolid || !/^\*?刃数/.test(headerOf(sheet, 'edges'))) return edges;
  const answer = sheet.ask({
    id: 'flutes',
    column: 'edges',
    text: t('toolList.question.flutes', { header: sheet.headerOf('edges') ?? '', name: product.productName, edges }),
    choices: (['flutes', 'edges'] as const).map((value) => ({ value, label: t(`toolList.answer.${value}`) })),
    proposed: 'flutes',
    lines: [line],
  });
  return answer === 'edges' ? edges : 1;
}

const notPieces = /[分时秒米孔次万千天]|[([/](?:m|h|s|k|min\w*|h(?:ou)?rs?|sec\w*|holes?|cycles?)\b/;

function basisIn(header: string) {
  // One value for every row is typed under our own label.
  if (!header || /刃|刀尖|edge|corner/.test(header)) return 'edge';
  return /[每单/][把片支只]|(?:per|\/)(?:tool|insert)/.test(header) ? 'tool' : undefined;
}

/** Rounded up, so that a tool's edges together never make less than the sheet says. */
const inHundredths = (pieces: number) => Math.max(1, Math.ceil(Number((pieces * 100).toFixed(6)))) / 100;

/** In pieces per edge. With one edge it makes no difference what the sheet's life is for, so nothing is asked. */
export function lifeIn({ t }: Work, sheet: ListSheet, line: ListLine, edges: number) {
  const { piecesPerEdge: life } = line.values;
  if (!life) return undefined;
  const [header, plain] = [sheet.headerOf('piecesPerEdge') ?? '', headerOf(sheet, 'piecesPerEdge')];
  if (notPieces.test(plain.replace('频次', '')))
    return line.refuse('piecesPerEdge', 'toolList.error.notPieces', { header });
  const basis =
    (edges === 1 ? 'edge' : basisIn(plain)) ??
    sheet.ask({
      id: 'life',
      column: 'piecesPerEdge',
      text: t('toolList.question.life', { header, life, edges }),
      choices: (['edge', 'tool'] as const).map((value) => ({ value, label: t(`toolList.answer.${value}`) })),
      lines: [line],
    });
  if (!basis) return undefined;
  const perEdge = inHundredths(basis === 'tool' ? life / edges : life);
  line.shown.piecesPerEdge = String(perEdge);
  return perEdge;
}
