// Which product each row of a tool list names.
import { productIndex } from '@server/catalogue/imports/identify';
import { productLabel } from '@server/catalogue/products';
import { bestProductFirst, matchingProducts } from '@server/catalogue/search';
import type { Work } from '@server/core/context';
import { findRow } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { onlyMatch } from '@server/core/imports/lookup';
import type { ListLine, ListSheet } from './columns';

type Product = Row<'product'>;

const mostChoices = 8;
/** Each search reads the whole catalogue. Names past this many are refused as unknown. */
const mostSearches = 100;

/**
 * Makes a function that finds a row's product by its code, or else by its name, size and brand, as the import of
 * products does. A tool list often has a setter's own words for it, so the user may also choose among similar ones.
 */
export async function productFinder({ tx, t }: Work, sheet: ListSheet) {
  const index = await productIndex(tx, sheet.all);
  const searched = new Map<string, Product[]>();

  async function search(words: string) {
    const known = searched.get(words);
    if (known || !words || searched.size >= mostSearches) return known ?? [];
    const enabled = matchingProducts(tx, words).selectAll().where('enabled', '=', 1);
    const found = await enabled.orderBy(bestProductFirst(words)).limit(mostChoices).execute();
    searched.set(words, found);
    return found;
  }

  function ask(line: ListLine, value: string, choices: readonly Product[]) {
    const answer = sheet.ask({
      id: `product:${value}`,
      column: line.values.productName ? 'productName' : 'specification',
      text: t('toolList.question.product', { value }),
      choices: choices.map((one) => ({ value: String(one.id), label: `${productLabel(one)} · ${one.materialCode}` })),
      lines: [line],
    });
    return choices.find(({ id }) => String(id) === answer);
  }

  async function find(line: ListLine, listed: ReadonlySet<number>) {
    const { materialCode: code, productName = '', specification = '', brandName = '' } = line.values;
    if (!line.understood('materialCode', 'productName', 'specification', 'brandName')) return undefined;
    if (code) return onlyMatch(line, 'materialCode', code, index.byCode(code));
    if (!productName && !specification) return line.refuse('productName', 'toolList.error.whichProduct');

    const value = [productName, specification, brandName].filter(Boolean).join(' ');
    const twins = index.twinsOf(line, !brandName);
    const enabled = twins.filter((one) => one.enabled);
    const [one] = [twins, twins.filter(({ id }) => listed.has(id)), enabled].find(({ length }) => length === 1) ?? [];
    if (one) return one;
    let choices = enabled;
    for (const words of [value, specification]) if (choices.length === 0) choices = await search(words);
    if (choices.length > 0) return ask(line, value, choices);
    return line.refuse(productName ? 'productName' : 'specification', 'excel.error.unknown', { value });
  }

  /** Of several alike, the one that is `listed` on the operation already is meant. */
  return async (line: ListLine, listed: ReadonlySet<number>) => {
    const product = await find(line, listed);
    return product?.mergedIntoId ? findRow(tx, 'product', product.mergedIntoId) : product;
  };
}
