import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import { anyText, date, flag, instant, orKept, rowId, shownUnitPrice, unitPrice, whole } from '../core/api/values';
import { namedProduct, products, specificationColumns } from './products';
import { supplierName, suppliers } from './suppliers';
import { shownTaxRate, taxSides } from './tax';

const { route, list, exportOf } = contractsOf('supplierPrice');

const base = '/cutter-tool/supplier-price';
const watches = ['product', 'brand', 'supplier'] as const;
const pair = z.object({ supplierId: rowId, productId: rowId });
const editing = {
  method: 'POST',
  permission: 'cutter:supplierPrice:edit',
  scope: 'factory',
  output: z.void(),
} as const;

export const priceSources = choices('supplierPrice.source', {
  list: 'default',
  product: 'default',
  order: 'blue',
  receipt: 'cyan',
});
export const priceStates = choices('supplierPrice.state', { coming: 'gold', holds: 'green' });

/** A unit price's parts, at the supplier's rate. They are null until the factory has said which of them its amounts are. */
const taxed = {
  net: shownUnitPrice.nullable(),
  taxRate: shownTaxRate.nullable(),
  tax: shownUnitPrice.nullable(),
  gross: shownUnitPrice.nullable(),
};

const offers = list({
  name: 'supplierPrice',
  path: `${base}/list`,
  permission: 'cutter:supplierPrice:list',
  scope: 'factory',
  watches,
  rowKey: 'key',
  row: z.object({
    key: z.string(),
    ...namedProduct,
    materialCode: z.string(),
    supplierId: rowId,
    supplierName: z.string(),
    supplierEnabled: flag,
    supplierCode: z.string(),
    /** It is the product's own supplier, so this is the product's price. */
    isUsual: flag,
    /** Of one piece, today. Null while the only price starts later. */
    price: shownUnitPrice.nullable(),
    ...taxed,
    validFrom: date.nullable(),
    nextPrice: shownUnitPrice.nullable(),
    nextFrom: date.nullable(),
    /** `ownLeadDays`, or else the supplier's, or else the factory's. */
    leadDays: z.int(),
    ownLeadDays: z.int().nullable(),
  }),
  columns: (col) => [
    col.text('supplierName', { search: true, width: 170, pick: { field: 'supplierId', from: suppliers.options } }),
    col.text('productName', { search: true, width: 120, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col),
    col.text('materialCode', { hidden: true }),
    col.text('supplierCode', { search: true, sparse: true, width: 110 }),
    col.unitPrice('price', { width: 90 }),
    col.unitPrice('net', { computed: true, width: 90 }),
    col.number('taxRate', { computed: true, hidden: true, width: 80 }),
    col.unitPrice('tax', { computed: true, width: 80 }),
    col.unitPrice('gross', { computed: true, width: 90 }),
    col.number('leadDays', { width: 84 }),
    col.date('validFrom', { sparse: true, width: 104 }),
    col.unitPrice('nextPrice', { sparse: true, width: 104 }),
    col.date('nextFrom', { hidden: true }),
    col.flag('isUsual', { hidden: true }),
  ],
});

/** What each supplier charges for each product. A product's own price is that of its usual supplier. */
export const supplierPrices = {
  list: offers,
  export: exportOf(offers, 'cutter:supplierPrice:export'),
  /** Adds a price to the history, unless it holds on that day already. What is left out stays as it is. */
  save: route({
    ...editing,
    path: base,
    input: pair.extend({
      price: orKept(unitPrice),
      /** What `price` is. By default, what all the factory's amounts are. */
      quoted: orKept(taxSides.schema),
      /** Whether `price` is that of a whole pack. */
      perPack: orKept(flag),
      /** By default today. */
      validFrom: orKept(date),
      supplierCode: orKept(anyText(100)),
      /** Null means the supplier's usual ones. */
      leadDays: whole(0, 365).nullish(),
    }),
  }),
  /** The product takes the supplier's price with it. */
  makeUsual: route({
    ...editing,
    path: `${base}/usual`,
    permission: 'cutter:product:edit',
    internal: true,
    input: pair,
  }),
  /** Takes a product off a supplier's list, with its prices. */
  remove: route({ ...editing, path: `${base}/remove`, internal: true, input: pair }),
  /** Deletes one price that was entered by mistake. The one before it holds again. */
  withdraw: route({ ...editing, path: `${base}/withdraw`, internal: true, input: z.object({ priceId: rowId }) }),
  /** What a delivery that gives no price will be booked at, for its form. Null for a name that no supplier has. */
  holding: route({
    method: 'GET',
    path: `${base}/holding`,
    internal: true,
    permission: ['cutter:supplierPrice:list', 'cutter:stores:receive', 'cutter:tool:load'],
    scope: 'factory',
    watches,
    input: z.object({ productId: rowId, supplierName }),
    output: z.object({ price: shownUnitPrice.nullable() }),
  }),
  /** Newest first: the listed prices, and the orders and receipts that had another. */
  history: route({
    method: 'GET',
    path: `${base}/history`,
    internal: true,
    permission: offers.permission,
    scope: 'factory',
    watches: [...watches, 'stock', 'purchaseOrder'],
    input: z.object({ productId: rowId, supplierId: rowId.optional() }),
    output: z.array(
      z.object({
        key: z.string(),
        /** Of a listed price. */
        priceId: rowId.nullable(),
        supplierId: rowId,
        supplierName: z.string(),
        /** Null for the price from before the history began. */
        validFrom: date.nullable(),
        price: shownUnitPrice,
        ...taxed,
        /** In percent, against the price that held before. */
        change: z.number().nullable(),
        source: priceSources.schema,
        state: priceStates.schema.nullable(),
        /** The order's number, or the receipt's delivery note. */
        reference: z.string(),
        actorName: z.string(),
        enteredAt: instant.nullable(),
      }),
    ),
  }),
};

export const priceImport = importOf('supplierPrice', {
  path: `${base}/import`,
  permission: 'cutter:supplierPrice:import',
  scope: 'factory',
  /** For the rows that name no supplier. */
  input: { supplierId: rowId.optional() },
});
