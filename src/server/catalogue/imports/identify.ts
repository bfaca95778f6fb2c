// Which product each row of a sheet is: a stored one, a new one, or that of an earlier row.
import { sql } from 'kysely';
import { scanKey } from '@shared/core/scan-text';
import { searchKey } from '@shared/core/search-text';
import type { Work } from '@server/core/context';
import { batches } from '@server/core/db/rows';
import type { Db } from '@server/core/db/schema';
import { folded } from '@server/core/excel/tidy';
import { lookupOf, onlyMatch } from '@server/core/imports/lookup';
import { withPauses } from '@server/core/imports/sheet';
import { productLabel } from '../products';
import type { ProductLine, ProductSheet, Stored } from './columns';
import { meansNone } from './links';

/** Differs after any product or brand was added, edited or deleted. */
async function fingerprintOf(db: Db) {
  const of = (table: string) =>
    sql`(select count(*) || ' ' || coalesce(max(id), 0) || ' ' || coalesce(sum(version), 0) from ${sql.table(table)})`;
  return (
    await sql<{ fingerprint: string }>`select ${of('product')} || ' ' || ${of('brand')} as fingerprint`.execute(db)
  ).rows[0]?.fingerprint;
}

interface Described {
  values: Pick<ProductLine['values'], 'materialCode' | 'productName' | 'specification' | 'brandName'>;
}

const sizeKeyOf = ({ nameKey, specificationKey }: Pick<Stored, 'nameKey' | 'specificationKey'>) =>
  `${nameKey}\n${specificationKey}`;

/** The products that have one of these codes, or one of these names and sizes. Only those are read in full. */
async function productsAmong(db: Db, codes: ReadonlySet<string>, sizes: ReadonlySet<string>) {
  const found: Stored[] = [];
  const all = db.selectFrom('product').orderBy('id');
  for await (const batch of withPauses(batches(await all.select('id').execute()))) {
    const some = await all
      .select(['id', 'materialCode', 'nameKey', 'specificationKey'])
      .where((eb) => eb.between('id', batch[0]?.id ?? 0, batch.at(-1)?.id ?? 0))
      .execute();
    const ids = some
      .filter((one) => codes.has(folded(one.materialCode)) || sizes.has(sizeKeyOf(one)))
      .map(({ id }) => id);
    if (ids.length > 0) found.push(...(await all.selectAll().where('id', 'in', ids).execute()));
  }
  return found;
}

/** The products that a sheet's rows may be, by their code and by their name and size in any spelling. */
export async function productIndex(db: Db, lines: readonly Described[]) {
  const fingerprint = await fingerprintOf(db);
  const brands = await db.selectFrom('brand').select(['name', 'isFallback']).execute();
  const isFallback = new Map(brands.map((brand) => [folded(brand.name), !!brand.isFallback]));

  // A cache, since each row's keys are asked for several times.
  const known = new Map<Described['values'], { size: string; brand: string }>();
  function keysOf({ values }: Described) {
    const { productName = '', specification = '', brandName = '' } = values;
    const keys = known.get(values) ?? {
      size: sizeKeyOf({ nameKey: searchKey(productName), specificationKey: searchKey(specification) }),
      brand: (isFallback.get(folded(brandName)) ?? meansNone('brand', brandName)) ? '' : searchKey(brandName),
    };
    known.set(values, keys);
    return keys;
  }

  const [codes, sizes] = [new Set<string>(), new Set<string>()];
  for await (const line of withPauses(lines)) {
    codes.add(folded(line.values.materialCode ?? ''));
    sizes.add(keysOf(line).size);
  }
  const candidates = await productsAmong(db, codes, sizes);
  const bySize = Map.groupBy(candidates, sizeKeyOf);

  return {
    /** Equal for the same name, size and brand: Φ8×20, Ø8x20 and D8*20 are one size. */
    keyOf: (line: Described) => `${keysOf(line).size}\n${keysOf(line).brand}`,
    byCode: await lookupOf(candidates, ({ materialCode }) => [materialCode]),
    /** Those of the row's name, size and brand. A merged one counts only where there is no other. */
    twinsOf(line: Described, ofAnyBrand: boolean) {
      const { size, brand } = keysOf(line);
      const twins = (bySize.get(size) ?? []).filter(({ brandLabel }) => ofAnyBrand || searchKey(brandLabel) === brand);
      const unmerged = twins.filter(({ mergedIntoId }) => mergedIntoId === null);
      return unmerged.length > 0 ? unmerged : twins;
    },
    isCurrent: async (now: Db) => (await fingerprintOf(now)) === fingerprint,
  };
}

export type ProductIndex = Awaited<ReturnType<typeof productIndex>>;

export interface Identified {
  stored?: Stored;
  /** The stored product is to take the row's code. */
  isRecoded?: boolean;
  /** The earlier row of the same product. */
  first?: ProductLine;
  /** A repeat that nothing is taken from. */
  isLeftOut?: boolean;
}

/** What a sheet's other columns say of a row. Rows of one product in different places are no repeats. */
export type Whereabouts = (line: ProductLine) => { place: string; hasStock: boolean };

const shown = ({ values }: ProductLine) =>
  [values.productName, values.specification, values.brandName].filter(Boolean).join(' ');

/** Makes a function that is given each row in turn. It answers nothing for a row whose product cannot be told. */
export async function productIdentifier(
  { t }: Work,
  sheet: ProductSheet,
  index: ProductIndex,
  whereabouts: Whereabouts,
) {
  const ofAnyBrand = sheet.headerOf('brandName') === undefined;
  const codes = new Set<string>();
  const codedRows = new Map<string, ProductLine>();
  for await (const line of sheet.lines) {
    const { materialCode, productName, specification } = line.values;
    if (materialCode) codes.add(scanKey(materialCode));
    if (materialCode && productName && specification && !codedRows.has(index.keyOf(line)))
      codedRows.set(index.keyOf(line), line);
  }
  const repeatsHaveStock = sheet.all.some((line) => whereabouts(line).hasStock);
  const rowsOf = new Map<string, ProductLine[]>();
  const [repeats, twins] = [[] as string[], [] as string[]];

  /** A new code for a stored product's name, size and brand may be an edited code, or a second product. */
  function withNewCode(line: ProductLine, code: string): Identified | undefined {
    const { productName, specification } = line.values;
    if (!productName || !specification) return {};
    const alike = index.twinsOf(line, false);
    const [twin, another] = alike.filter((one) => !codes.has(scanKey(one.materialCode)) && one.mergedIntoId === null);
    if (!twin || another) {
      const other = alike[0]?.materialCode ?? codedRows.get(index.keyOf(line))?.values.materialCode;
      if (other && scanKey(other) !== scanKey(code)) twins.push(`${code} = ${other}`);
      return {};
    }
    const answer = sheet.ask({
      id: 'recoded',
      text: t('excel.question.recoded', { code, product: productLabel(twin), stored: twin.materialCode }),
      choices: (['recode', 'another'] as const).map((value) => ({ value, label: t(`excel.answer.${value}`) })),
      lines: [line],
      column: 'materialCode',
    });
    const params = { code, product: productLabel(twin), stored: twin.materialCode };
    if (!answer) return sheet.isPreview ? undefined : line.refuse('materialCode', 'excel.error.storedTwin', params);
    // A twin that takes this row's code is no longer free for a later row.
    if (answer === 'recode') codes.add(scanKey(twin.materialCode));
    else twins.push(`${code} = ${twin.materialCode}`);
    return answer === 'recode' ? { stored: twin, isRecoded: true } : {};
  }

  function find(line: ProductLine): Identified | undefined {
    const { materialCode: code } = line.values;
    const found = code ? index.byCode(code) : index.twinsOf(line, ofAnyBrand);
    if (found.length === 0) return code ? withNewCode(line, code) : {};
    const stored = onlyMatch(line, code ? 'materialCode' : 'productName', code ?? shown(line), found);
    return stored && { stored };
  }

  function repeating(line: ProductLine, earlier: ProductLine[], first: ProductLine): Identified | undefined {
    const { materialCode: code } = line.values;
    const refuse = () =>
      line.refuse(code ? 'materialCode' : 'productName', 'excel.error.sameKey', {
        value: code ?? shown(line),
        other: first.number,
      });
    // A further row may give the code alone.
    if (code && index.keyOf({ values: { ...first.values, ...line.values } }) !== index.keyOf(first)) return refuse();
    const { place } = whereabouts(line);
    const isElsewhere = !!place && earlier.every((other) => whereabouts(other).place !== place);
    earlier.push(line);
    if (isElsewhere) return { first };

    const answer = sheet.ask({
      id: 'repeats',
      text: t('excel.question.repeats', { product: shown(first), line: line.number, other: first.number }),
      choices: (repeatsHaveStock ? (['addUp', 'leaveOut'] as const) : (['leaveOut'] as const)).map((value) => ({
        value,
        label: t(`excel.answer.${value}`),
      })),
      proposed: repeatsHaveStock ? undefined : 'leaveOut',
      lines: [line],
      column: code ? 'materialCode' : 'productName',
    });
    if (!answer) return sheet.isPreview ? undefined : refuse();
    repeats.push(t('excel.note.repeatOf', { line: line.number, other: first.number }));
    return { first, isLeftOut: answer === 'leaveOut' };
  }

  function identify(line: ProductLine): Identified | undefined {
    const { materialCode: code, productName, specification } = line.values;
    if (!line.understood('materialCode')) return undefined;
    if (!code) {
      if (!line.understood('productName', 'specification', 'brandName')) return undefined;
      if (!productName) return line.refuse('productName', 'input.required');
      // Imported again, a row without a code would not know which of the two it had become.
      const coded = codedRows.get(index.keyOf(line));
      if (coded) return line.refuse('productName', 'excel.error.sameKey', { value: shown(line), other: coded.number });
    }
    const key = code ? scanKey(code) : index.keyOf(line);
    const earlier = rowsOf.get(key);
    if (earlier?.[0]) return repeating(line, earlier, earlier[0]);
    rowsOf.set(key, [line]);

    const identified = find(line);
    if (identified?.stored) {
      const column = code ? 'materialCode' : 'productName';
      return sheet.claim(line, column, ['stored', identified.stored.id], code ?? shown(line)) ? identified : undefined;
    }
    if (identified && !productName && line.understood('productName'))
      line.refuse('productName', 'excel.error.newNeedsName', { code: code ?? '' });
    if (identified && !code && !specification) line.refuse('specification', 'product.error.sizeOrCode');
    return identified;
  }

  function note() {
    sheet.noteNames('repeats', repeats);
    sheet.noteNames('twins', twins);
  }
  return { identify, note };
}
