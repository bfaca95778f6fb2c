// What a row leaves open about its product, and so is asked: how many a box holds, what a length is, and its kind.
import { productKinds } from '@shared/catalogue/products';
import type { Work } from '@server/core/context';
import { folded } from '@server/core/excel/tidy';
import type { ProductLine, ProductSheet, Stored } from './columns';

const packWords = /^(?:[盒包箱袋打板排组組]|box(?:es)?|bx|packs?|pkg?|pkt|packet|case|carton|ctn|bag|dozen|doz)\.?$/;
const statedPackSize =
  /(\d+) ?(?:[片支把个個件只隻根粒]|pcs?) ?(?:\/ ?(?:[盒包箱袋]|box|pack)|[装裝])|[盒包箱袋][装裝] ?(\d+)/i;

/** Above this many, the products of one category and unit share a question. */
const mostPackQuestions = 20;

const isInPacks = ({ values: { unit = '' } }: ProductLine) => packWords.test(folded(unit));

/** Makes a function that tells what a row's unit is, and how many pieces its price and its quantities stand for. */
export function unitReader({ t }: Work, sheet: ProductSheet) {
  const asksEach = sheet.all.filter((line) => isInPacks(line) && !line.values.packSize).length <= mostPackQuestions;

  function ask(line: ProductLine, stored: Stored | undefined) {
    const { unit = '', categoryName = '' } = line.values;
    const { productName = '', specification = '', brandName = '', materialCode = '' } = { ...stored, ...line.values };
    const product = `${productName} ${specification}`.trim();
    const [, before, after] = statedPackSize.exec(product) ?? [];
    const proposed = Number(before ?? after) || undefined;
    const about = asksEach ? [materialCode, product, brandName] : [categoryName, proposed ?? ''];
    const packSize = sheet.ask({
      id: `pack ${unit} ${about.join(' ')}`,
      text: t(asksEach ? 'excel.question.packSize' : 'excel.question.packSizes', { unit, product }),
      proposed,
      lines: [line],
      column: 'unit',
    });
    return packSize && packSize > 1000 ? line.refuse('unit', 'excel.error.packTooLarge', { limit: 1000 }) : packSize;
  }

  return (line: ProductLine, stored: Stored | undefined) => {
    const { unit, pieceUnit, packSize: given } = line.values;
    if (!unit) return { pieces: 1, fields: {} };
    if (!isInPacks(line) || folded(unit) === folded(pieceUnit ?? stored?.pieceUnit ?? ''))
      return { pieces: 1, fields: { pieceUnit: pieceUnit ?? unit } };
    const known = stored && folded(stored.packUnit) === folded(unit) ? stored.packSize : undefined;
    const packSize = given ?? known ?? (line.understood('packSize') ? ask(line, stored) : undefined);
    if (packSize) line.shown.unit = `${unit} × ${packSize}`;
    return packSize ? { pieces: packSize, fields: { packUnit: unit, packSize } } : undefined;
  };
}

const lengths = ['cuttingLength', 'overallLength'] as const;

/** The length that a new product's lone second number is, as in Φ10×30. Unless someone says, it is neither. */
export function unclearLength({ t }: Work, sheet: ProductSheet, line: ProductLine, unclear: number | undefined) {
  const { specification = '', cuttingLength, overallLength } = line.values;
  if (!unclear || cuttingLength || overallLength) return {};
  const answer = sheet.ask({
    id: 'length',
    text: t('excel.question.length', { specification, value: unclear }),
    choices: [
      { value: 'neither', label: t('excel.answer.neither') },
      ...lengths.map((value) => ({ value, label: t(`product.size.${value}`) })),
    ],
    proposed: 'neither',
    unanswered: 'neither',
    lines: [line],
  });
  const key = lengths.find((one) => one === answer);
  return key ? { [key]: unclear } : {};
}

/** A gauge that is charged, or an insert that is due back after a week, would be wrong from the first day. */
const kindsByWord = [
  [
    'lent',
    /量具|[塞环環卡]规|[塞环環卡]規|卡尺|千分|百分表|刀柄|刀杆|刀桿|夹头|夾頭|gau?ge|caliper|micrometer|holder/i,
  ],
  ['consumable', /刀片|刀粒|耗材|insert|consumable/i],
] as const;

/** The kind of a new product whose row names none. It is asked once for each category that sounds like another kind. */
export function kindOf({ t }: Work, sheet: ProductSheet, line: ProductLine) {
  const { kind, categoryName, productName = '' } = line.values;
  const [proposed] = kindsByWord.find(([, words]) => words.test(categoryName ?? productName)) ?? [];
  if (kind ?? !proposed) return kind;
  const answer = sheet.ask({
    id: `kind ${categoryName ?? proposed}`,
    text: t(categoryName ? 'excel.question.kind' : 'excel.question.kindLike', { name: categoryName ?? productName }),
    choices: productKinds.values.map((value) => ({ value, label: t(`excel.answer.${value}`) })),
    proposed,
    unanswered: 'returnable',
    lines: [line],
  });
  return productKinds.values.find((value) => value === answer);
}
