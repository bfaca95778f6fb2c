// What a row leaves open about its product, and so is asked: what a length is, and its kind.
import { productKinds } from '@shared/catalogue/products';
import type { Work } from '@server/core/context';
import type { ProductLine, ProductSheet } from './columns';

const lengths = ['cuttingLength', 'overallLength'] as const;

/** The length that a new product's lone second number is, as in Φ10×30. Unless someone says, it is neither. */
export function unclearLength({ t }: Work, sheet: ProductSheet, line: ProductLine, unclear: number | undefined) {
  const { specification = '', cuttingLength, overallLength } = line.values;
  if (!unclear || cuttingLength || overallLength) return {};
  const answer =
    sheet.askAgain('length', line) ??
    sheet.ask({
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
  const id = `kind ${categoryName ?? proposed}`;
  const answer =
    sheet.askAgain(id, line) ??
    sheet.ask({
      id,
      text: t(categoryName ? 'excel.question.kind' : 'excel.question.kindLike', { name: categoryName ?? productName }),
      choices: productKinds.values.map((value) => ({ value, label: t(`excel.answer.${value}`) })),
      proposed,
      unanswered: 'returnable',
      lines: [line],
    });
  return productKinds.values.find((value) => value === answer);
}
