// Makes a price list's figures into the price of one piece, with or without tax as the factory keeps its amounts.
import { taxSides, type TaxSide } from '@shared/catalogue/tax';
import { piecePriceOf, unitPricesPerFen } from '@shared/core/unit-prices';
import { requirePermission } from '@server/core/auth/actor';
import type { Work } from '@server/core/context';
import { saveEdit } from '@server/core/db/rows';
import type { Row } from '@server/core/db/schema';
import { folded } from '@server/core/excel/tidy';
import { packWord } from '@server/core/excel/units';
import { Refusal } from '@server/core/refusal';
import { sideInHeader } from '../taxed-header';
import type { PriceLine, PriceSheet } from './columns';
import { inBasis } from '../../prices/offers';
import { sayTaxBasis, sideOf } from '../../prices/tax-basis';
import { taxBasisOf } from '../../prices/terms';

const figures = ['price', 'net', 'gross'] as const;

/** A cell that Excel shows as 13% holds 0.13. */
const rateIn = ({ values: { taxRate } }: PriceLine) =>
  taxRate === undefined ? undefined : Math.round(taxRate * (taxRate < 1 ? 10_000 : 100));

const choicesOf = ({ t }: Work) => taxSides.values.map((value) => ({ value, label: t(taxSides.label(value)) }));

/** A sheet with a rate, or with both prices, is the first that needs the factory's answer. */
async function basisFor(work: Work, sheet: PriceSheet) {
  const said = await taxBasisOf(work.tx);
  const taxed = sheet.all.find((line) => rateIn(line) || (line.values.net && line.values.gross));
  if (said || !taxed) return said;
  const text = work.t('excel.question.taxBasis');
  const side = sheet.ask({ id: 'taxBasis', text, choices: choicesOf(work), lines: [taxed] }) as TaxSide | undefined;
  if (!side) return undefined;
  await taxed.attempt(() => sayTaxBasis(work, { side, usualRate: 0 }));
  return taxBasisOf(work.tx);
}

/** Undefined for a pack whose size is not known. */
function piecesIn(unit: string, { pieceUnit, packUnit, packSize }: Row<'product'>) {
  const pack = folded(unit) === folded(pieceUnit) ? undefined : packWord.exec(unit)?.[0];
  if (!pack) return 1;
  const stated = Number(/[1-9]\d*/.exec(unit)?.[0]);
  const isItsPack = packSize > 1 && (!packUnit || folded(pack).startsWith(folded(packUnit)));
  return stated || (isItsPack ? packSize : undefined);
}

export async function figureReader(work: Work, sheet: PriceSheet) {
  const basis = await basisFor(work, sheet);
  const rates = new Map<number, number>();
  const newRates: string[] = [];

  /** A supplier without a rate of its own takes that of its first row. */
  async function rateOf(line: PriceLine, supplier: Row<'supplier'>, usual: number) {
    const [given, known] = [rateIn(line), rates.get(supplier.id) ?? supplier.taxRate];
    if (given === undefined) return known ?? usual;
    line.shown.taxRate = `${given / 100}%`;
    if (known !== null && known !== given)
      throw new Refusal('excel.error.otherRate', { name: supplier.name, rate: known / 100 }, { field: 'taxRate' });
    if (known === null && given !== usual) {
      requirePermission(work.actor, 'cutter:supplier:edit');
      await saveEdit(work.tx, 'supplier', { id: supplier.id }, { taxRate: given });
      newRates.push(`${supplier.name} ${given / 100}%`);
      work.changed('supplier');
    }
    rates.set(supplier.id, given);
    return given;
  }

  /** What a column that is just called "price" holds. Beside the other two it is the factory's own, as in an export. */
  function sideOfPrice(line: PriceLine, own: TaxSide, rate: number) {
    const header = sheet.headerOf('price') ?? '';
    const stated = sideInHeader(header);
    if (stated || rate === 0 || (sheet.headerOf('net') && sheet.headerOf('gross'))) return stated ?? own;
    if (sheet.headerOf('net') || sheet.headerOf('gross')) return sheet.headerOf('net') ? 'gross' : 'net';
    const text = work.t('excel.question.priceSide', { header });
    const question = { id: 'priceSide', text, choices: choicesOf(work), proposed: own, unanswered: own };
    return sheet.ask({ ...question, lines: [line], column: 'price' }) as TaxSide | undefined;
  }

  /** `held` is the price so far. Where only one of a row's figures differs from it, that is the one that was edited. */
  async function priceOf(line: PriceLine, product: Row<'product'>, supplier: Row<'supplier'>, held?: number) {
    const rate = basis ? await rateOf(line, supplier, basis.usualRate) : 0;
    const own = basis && sideOf(basis);
    const read: { price: number; isExact: boolean }[] = [];
    for (const key of figures) {
      const figure = line.values[key];
      if (!figure) continue;
      const unit = line.units[key] || (line.values.unit ?? '');
      const pieces = piecesIn(unit, product);
      if (!pieces) throw new Refusal('excel.error.packUnknown', { unit }, { field: key });
      const side = own && (key === 'price' ? sideOfPrice(line, own, rate) : key);
      const price = piecePriceOf(own && side ? inBasis(figure, side, rate, own) : figure, pieces);
      read.push({ price, isExact: side === own });
    }
    // A quotation rounds each of its figures to the fen. An export has the stored price and its exact counterpart.
    const agree = (a: number, b: number) => Math.abs(a - b) <= unitPricesPerFen;
    const edited = read
      .filter(
        ({ price, isExact }) => price !== held && (isExact || read.length === 1 || !agree(price, held ?? -Infinity)),
      )
      .sort((a, b) => Number(b.isExact) - Number(a.isExact));
    const [first] = edited;
    if (!first) return read.length > 0 ? held : undefined;
    if (sheet.openQuestions.length === 0 && edited.some(({ price }) => !agree(price, first.price)))
      throw new Refusal('excel.error.pricesDiffer', { rate: rate / 100 }, { field: 'gross' });
    return first.price;
  }

  return { priceOf, side: basis && sideOf(basis), note: () => sheet.noteNames('taxRates', newRates) };
}
