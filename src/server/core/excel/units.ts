// The units that cells and headers name: single pieces, packs of them, and those that no import takes.
import type { CellObject } from 'xlsx';
import { formatOf, wordsOf } from './number-formats';
import { folded, tidyCode } from './tidy';

/** A unit that would make every figure of the column wrong. */
export const otherUnit =
  /[万萬千百分角时時周週月盒箱包]|美元|欧元|歐元|日元|港|usd|eur|jpy|hkd|[€£]|(?<!nt)\$|000|thousand|cents?|fen|min|英[寸吋]|厘米|inch|(?:^|[(/])(?:in|cm|[″"])(?:\)|$)|hours?|weeks?|months?|box|pack|[(/][hk]\b/;

export const packWord =
  /[盒包箱袋打板排组組]|(?<![a-z])(?:box(?:es)?|bx|packs?|pkg?|pkt|packets?|cases?|cartons?|ctn|bags?|dozen|doz)(?![a-z])/i;
export const pieceWord = /[把支个個件片只隻根粒套]|(?<![a-z])(?:pcs?|pieces?|ea|each)(?![a-z])/i;
const unitWord = `${packWord.source}|${pieceWord.source}`;

/** In what a header has in brackets or after a slash: `(盒)`, `(元/片)`. */
export const unitInBrackets = new RegExp(`(?<=[(/:])(?:${unitWord})(?=\\)|$)`, 'i');

const figureWithUnit = new RegExp(`^(.*\\d.*?) ?/? ?(${unitWord})\\.?$`, 'i');

/** Parts `12盒` or `380元/盒` into a cell with the figure, and the unit. A number format may show the unit too. */
export function splitUnit(cell: CellObject | undefined): [CellObject | undefined, string?] {
  if (typeof cell?.v === 'string') {
    const [, figure, unit] = figureWithUnit.exec(cell.v.length > 100 ? '' : tidyCode(cell.v)) ?? [];
    return figure && /[\d元]$/.test(figure) ? [{ ...cell, v: figure }, unit] : [cell];
  }
  if (typeof cell?.v !== 'number') return [cell];
  const [, figure = '', unit] = figureWithUnit.exec(`0${folded(wordsOf(formatOf(cell.z)))}`) ?? [];
  return /^0[元¥￥]*$/.test(figure) ? [{ ...cell, z: 'General' }, unit] : [cell];
}
