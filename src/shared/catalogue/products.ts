import * as z from 'zod';
import { choices } from '../core/api/choices';
import type { ColumnBuilder } from '../core/api/columns';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import { flag, imageUrl, money, optionalText, price, rowId, text, whole } from '../core/api/values';
import { brands } from './brands';
import { categories } from './categories';

const { resource, options } = contractsOf('product');

export const productKinds = choices('product.kind', { returnable: 'blue', consumable: 'orange' });

export const products = {
  ...resource({
    name: 'product',
    base: '/cutter-tool/product',
    permissions: 'cutter:product',
    scope: 'factory',
    watches: ['product', 'brand', 'category'],
    row: z.object({
      id: rowId,
      productName: z.string(),
      specification: z.string(),
      categoryId: rowId,
      categoryName: z.string(),
      brandId: rowId,
      brandName: z.string(),
      price: money,
      material: z.string(),
      materialCode: z.string(),
      picture: z.string(),
      supplierName: z.string(),
      supplierContact: z.string(),
      kind: productKinds.schema,
      loanDays: z.int(),
      marked: flag,
      auditExempt: flag,
      packSize: z.int(),
      minStock: z.int(),
      enabled: flag,
      version: z.int(),
    }),
    form: z.object({
      productName: text(100),
      specification: text(100),
      categoryId: rowId,
      brandId: rowId,
      price,
      material: optionalText(50),
      /** Given by the numbering rule when left empty. */
      materialCode: optionalText(50),
      picture: imageUrl,
      supplierName: text(100),
      supplierContact: text(100),
      kind: productKinds.schema.default('returnable'),
      loanDays: whole(1, 3650).default(7),
      marked: flag.prefault(false),
      auditExempt: flag.prefault(false),
      packSize: whole(1, 1000).default(1),
      minStock: whole().default(0),
      enabled: flag.prefault(true),
    }),
    /** A category includes those below it. `productId` is for links to one product. */
    filters: { categoryId: rowId, productId: rowId },
    columns: (col) => [
      col.text('productName', { search: true, width: 140 }),
      col.text('specification', { search: true, width: 140 }),
      col.text('categoryName', { search: true, width: 110, pick: { field: 'categoryId', from: categories.options } }),
      col.text('brandName', { search: true, width: 96, pick: { field: 'brandId', from: brands.options } }),
      col.money('price', { width: 88 }),
      col.text('material', { hidden: true }),
      col.text('materialCode', { search: true }),
      col.text('supplierName', { search: true, hidden: true, width: 180 }),
      col.text('supplierContact', { hidden: true, width: 160 }),
      col.choice('kind', productKinds, { search: true, width: 90 }),
      col.number('loanDays', { hidden: true }),
      col.flag('marked', { hidden: true }),
      col.flag('auditExempt', { hidden: true }),
      col.number('packSize', { hidden: true }),
      col.number('minStock', { hidden: true }),
      col.image('picture', { hidden: true }),
      col.flag('enabled', { search: true }),
    ],
  }),
  options: options({
    path: '/cutter-tool/product/options',
    permission: 'signedIn',
    scope: 'factory',
    watches: ['product'],
  }),
};

export const productImport = importOf('product', {
  path: '/cutter-tool/product/import',
  permission: 'cutter:product:import',
  scope: 'factory',
});

export const namedProduct = { productId: rowId, productName: z.string(), specification: z.string() };

/** What a row that stands for a product says of it. */
export const productFields = {
  id: rowId,
  ...namedProduct,
  materialCode: z.string(),
  categoryName: z.string(),
};

/** A category includes those below it. */
export const productFilters = { categoryId: rowId };

export const productColumns = (
  col: ColumnBuilder<'productName' | 'specification' | 'materialCode' | 'categoryName'>,
  { brief = true, width = 130 } = {},
) => [
  col.text('productName', { search: true, width, pick: { field: 'productId', from: products.options } }),
  col.text('specification', { width }),
  col.text('materialCode', { hidden: brief }),
  col.text('categoryName', {
    search: true,
    hidden: brief,
    width: 110,
    pick: { field: 'categoryId', from: categories.options },
  }),
];

/** The dictionary that the product form takes its suggestions from. */
export const toolMaterials = 'tool_material';
