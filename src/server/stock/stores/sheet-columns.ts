// The columns that a product sheet has for its stock.
import * as z from 'zod';
import { anyText, flag } from '@shared/core/api/values';
import { productSheetColumns } from '@server/catalogue/imports/columns';
import type { ImportedRow } from '@server/catalogue/imports/import-products';
import { column } from '@server/core/imports/columns';
import type { Line, Sheet } from '@server/core/imports/sheet';
import { mostImportedPieces } from './arrivals';

/** What sheets call the stock that is there. A stock ledger has its opening balance beside it, which is out of date. */
export const stockHeaders = `库存数量, 库存量, 现存量, 现存数量, 现有库存, 当前库存, 即时库存, 结存数量, 实存数量,
  在库数量, 库存数, 库存, 结存, 期末数量, 期末库存, 期末结存, Stock, On hand, Qty on hand, Quantity on hand,
  Stock on hand, QOH, In stock, Qty in stock, Stock qty, Current stock, Closing stock`;

/** Says that a row's opening stock is still its supplier's. */
export const consignedColumn = column.flag(flag, {
  label: 'field.consigned',
  hint: 'consigned',
  aliases: '是否寄售, 寄售库存, Consignment, On consignment',
});

export const columns = {
  ...productSheetColumns,
  // ERPs list stock below zero too.
  stock: column.decimal(z.number().max(mostImportedPieces).min(-mostImportedPieces), {
    label: 'excel.label.opening',
    hint: 'storedStock',
    rivals: stockHeaders,
    aliases: '期初数量, 数量, Quantity, Qty',
    namesUnit: true,
  }),
  bin: column.code(anyText(300), {
    label: 'field.bins',
    hint: 'created',
    aliases: `货架位, 货位, 库位, 储位, 仓位, 货位号, 库位号, 货架号, 货架, 存放位置, 存放地点, 位置, Bin location, Bin No,
      Shelf, Location, Storage location`,
  }),
  storeroomName: column.text(anyText(50), {
    hint: 'whichStoreroom',
    literal: false,
    aliases: '仓库, 仓库名称, 库房, 库别, Warehouse, Stockroom',
  }),
  consigned: consignedColumn,
};
export type StockSheet = Sheet<typeof columns>;
export type StockLine = Line<typeof columns>;
export type StockRow = Omit<ImportedRow, 'line'> & { line: StockLine };
