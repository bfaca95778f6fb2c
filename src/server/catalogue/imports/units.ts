// Whether a row counts in packs or in pieces, and how many pieces a pack holds. What it leaves open is asked.
import type { Work } from '@server/core/context';
import { folded } from '@server/core/excel/tidy';
import { packWord, pieceWord } from '@server/core/excel/units';
import type { ProductLine, ProductSheet, Stored } from './columns';

export interface RowUnit {
  /** As the row has it. */
  unit?: string;
  /** What is stored of it. */
  fields: Partial<Pick<Stored, 'pieceUnit' | 'packUnit' | 'packSize'>>;
  /** How many pieces one of a column's figures stands for. */
  piecesIn: (key: string) => number;
}

const sizeInName =
  /(\d+) ?(?:[片支把个個件只隻根粒]|pcs?) ?(?:\/ ?(?:[盒包箱袋]|box|pack)|[装裝])|[盒包箱袋][装裝] ?(\d+)/i;
/** Such as `盒(10片)`, `10/pk` or `Box of 10`. */
const sizeInUnit = new RegExp(`([1-9]\\d*) ?(?:${pieceWord.source}|[)）/]|$)`, 'i');

/** Above this many, the products of one category and unit share a question. */
const mostPackQuestions = 20;
const largestPack = 1000;

const singular = (pack: string) => folded(pack).replace(/(?<=x)es$|s$/, '');
const unitsOf = ({ values: { unit = '' }, units }: ProductLine) => [unit, ...Object.values(units)];

/** Makes a function that tells a row's unit. `first` is that of an earlier row of the same product. */
export function unitReader({ t }: Work, sheet: ProductSheet) {
  const unsized = sheet.all.filter((line) => !line.values.packSize && packWord.test(unitsOf(line).join()));

  function askSize(line: ProductLine, stored: Stored | undefined, unit: string) {
    if (!line.understood('packSize')) return undefined;
    const { productName = '', specification = '', brandName = '', materialCode = '' } = { ...stored, ...line.values };
    const product = `${productName} ${specification}`.trim();
    const [, before, after] = sizeInName.exec(product) ?? [];
    const proposed = Number(before ?? after) || undefined;
    const asksEach = unsized.length <= mostPackQuestions;
    const about = asksEach ? [materialCode, product, brandName] : [line.values.categoryName ?? '', proposed ?? ''];
    return sheet.ask({
      id: `pack ${unit} ${about.join(' ')}`.slice(0, 100),
      text: t(asksEach ? 'excel.question.packSize' : 'excel.question.packSizes', { unit, product }),
      proposed,
      lines: [line],
      column: 'unit',
    });
  }

  /** For a figure without a unit. Beside a pack size alone it is usually for pieces. Beside `12盒` it may well be either. */
  function askWhich(line: ProductLine, key: string, pack = '') {
    const usual = pack ? undefined : 'pieces';
    return sheet.ask({
      id: `per ${key} ${pack}`.trim(),
      text: t('excel.question.per', { header: sheet.headerOf(key as keyof ProductLine['values']) ?? '' }),
      choices: (['pieces', 'packs'] as const).map((value) => ({ value, label: t(`excel.answer.${value}`) })),
      proposed: usual,
      unanswered: usual,
      lines: [line],
      column: key,
    });
  }

  return (line: ProductLine, stored: Stored | undefined, first?: RowUnit): RowUnit | undefined => {
    const { unit = first?.unit, pieceUnit, packSize: given } = line.values;
    const packIn = (word = '') =>
      folded(word) === folded(pieceUnit ?? stored?.pieceUnit ?? '') ? undefined : packWord.exec(word)?.[0];
    const [pack, ...others] = [unit, ...Object.values(line.units)].flatMap((word) => packIn(word) ?? []);
    const other = others.find((one) => singular(one) !== singular(pack ?? ''));
    if (pack && other) return line.refuse('unit', 'excel.error.twoPacks', { one: pack, other });

    const known = pack && [first?.fields, stored].find((one) => singular(one?.packUnit ?? '') === singular(pack));
    const stated = Number(packIn(unit) && sizeInUnit.exec(unit ?? '')?.[1]) || undefined;
    // An export has a column for the pack's unit, and all its figures are for pieces.
    const unnamed = sheet.headerOf('packUnit') === undefined ? (given ?? 1) : 1;
    const size = pack ? (given ?? stated ?? (known ? known.packSize : askSize(line, stored, pack))) : unnamed;
    const bare = Object.keys(line.units).filter((key) => size !== 1 && !unit && !line.units[key]);
    const answers = new Map(bare.map((key) => [key, askWhich(line, key, pack)]));
    if (!size || [...answers.values()].includes(undefined)) return undefined;
    if (size > largestPack) return line.refuse('unit', 'excel.error.packTooLarge', { limit: largestPack });

    const fields: RowUnit['fields'] = pack ? { packUnit: pack, packSize: size } : {};
    if (packIn(unit)) line.shown.unit = `${pack} × ${size}`;
    else if (unit) fields.pieceUnit = pieceUnit ?? unit;
    const piecesIn = (key: string) => (packIn(line.units[key] || unit) || answers.get(key) === 'packs' ? size : 1);
    return { unit, fields, piecesIn };
  };
}
