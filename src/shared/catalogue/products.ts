import * as z from 'zod';
import { choices } from '../core/api/choices';
import type { ColumnBuilder, ColumnOptions } from '../core/api/columns';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import {
  anyText,
  flag,
  imageUrl,
  optionalText,
  orKept,
  rowId,
  shownUnitPrice,
  text,
  unitPrice,
  whole,
} from '../core/api/values';
import { brands } from './brands';
import { categories } from './categories';
import { sizeColumns, sizeFields, sizeForm } from './sizes';
import { supplierName, suppliers } from './suppliers';

const { resource, options } = contractsOf('product');

export const productKinds = choices('product.kind', { returnable: 'blue', consumable: 'orange', lent: 'cyan' });

/** An edit that leaves it out keeps what is stored. Null empties it. */
const keptText = (max: number) =>
  anyText(max)
    .nullable()
    .transform((value) => value ?? '')
    .optional();

export const products = {
  ...resource({
    name: 'product',
    base: '/cutter-tool/product',
    permissions: 'cutter:product',
    scope: 'factory',
    watches: ['product', 'brand', 'category', 'supplier'],
    row: z.object({
      id: rowId,
      productName: z.string(),
      specification: z.string(),
      categoryId: rowId,
      categoryName: z.string(),
      brandId: rowId,
      brandName: z.string(),
      /** The same, but empty for a product without a brand. */
      brandLabel: z.string(),
      /** Of one piece. */
      price: shownUnitPrice,
      material: z.string(),
      materialCode: z.string(),
      picture: z.string(),
      supplierId: rowId.nullable(),
      supplierName: z.string(),
      /** `ownContact`, or else the supplier's contact and phone. */
      supplierContact: z.string(),
      ownContact: z.string(),
      kind: productKinds.schema,
      loanDays: z.int(),
      calibrationMonths: z.int(),
      marked: flag,
      auditExempt: flag,
      packSize: z.int(),
      packUnit: z.string(),
      pieceUnit: z.string(),
      ...sizeFields,
      minStock: z.int(),
      enabled: flag,
      /** The makers' barcodes, each with the pieces that it stands for if they are several. */
      barcodes: z.string(),
      version: z.int(),
    }),
    form: z.object({
      productName: text(100),
      /** It may be empty if `materialCode` is given. */
      specification: keptText(100),
      /** Without an id, the name finds the record or adds it. With neither, the product has the fallback record. */
      categoryId: rowId.nullish(),
      categoryName: keptText(50),
      brandId: rowId.nullish(),
      brandName: keptText(50),
      price: unitPrice.nullish(),
      /** Sets `price`, to this over `packSize`. */
      packPrice: unitPrice.nullish(),
      material: optionalText(50),
      /** Given by the numbering rule when left empty. */
      materialCode: optionalText(50),
      picture: imageUrl,
      supplierName,
      supplierContact: keptText(200),
      kind: productKinds.schema.default('returnable'),
      loanDays: whole(1, 3650).default(7),
      /** For a lent product. Above 0, each piece is a gauge, and so is marked. Left out, it stays as it is. */
      calibrationMonths: orKept(whole(0, 120)),
      marked: flag.prefault(false),
      auditExempt: flag.prefault(false),
      packSize: whole(1, 1000).default(1),
      /** What it is bought in, such as 盒, and what it is issued in, such as 片. */
      packUnit: keptText(10),
      pieceUnit: keptText(10),
      ...sizeForm,
      minStock: whole().default(0),
      enabled: flag.prefault(true),
      /**
       * Whether it is saved though another has its name, specification and brand. Left out, it is saved in an edit or with a
       * `materialCode`.
       */
      isAnother: z.boolean().nullish(),
    }),
    /** A category includes those below it. `productId` is for links to one product. `keyword` is the one search. */
    filters: { categoryId: rowId, productId: rowId, keyword: anyText(100) },
    columns: (col) => [
      col.text('productName', { search: true, width: 140, keyword: 'product.anyWords' }),
      col.text('specification', { search: true, width: 140 }),
      col.text('categoryName', { search: true, width: 124, pick: { field: 'categoryId', from: categories.options } }),
      col.text('brandName', { search: true, width: 96, pick: { field: 'brandId', from: brands.options } }),
      col.unitPrice('price', { width: 88 }),
      col.text('material', { hidden: true }),
      col.text('materialCode', { search: true }),
      col.text('supplierName', {
        search: true,
        hidden: true,
        width: 180,
        pick: { field: 'supplierId', from: suppliers.options },
      }),
      col.text('supplierContact', { hidden: true, width: 160 }),
      col.choice('kind', productKinds, { search: true, width: 90 }),
      ...sizeColumns(col),
      col.number('loanDays', { hidden: true }),
      col.number('calibrationMonths', { hidden: true }),
      col.flag('marked', { hidden: true }),
      col.flag('auditExempt', { hidden: true }),
      col.number('packSize', { hidden: true }),
      col.text('packUnit', { hidden: true, width: 90 }),
      col.text('pieceUnit', { hidden: true, width: 90 }),
      col.number('minStock', { hidden: true }),
      col.text('barcodes', { hidden: true, computed: true, width: 180 }),
      col.image('picture', { hidden: true }),
      col.flag('enabled', { search: true }),
    ],
  }),
  options: {
    ...options({
      path: '/cutter-tool/product/options',
      permission: 'signedIn',
      scope: 'factory',
      watches: ['product'],
    }),
    searchesLists: true,
  },
};

export const productImport = importOf('product', {
  path: '/cutter-tool/product/import',
  permission: 'cutter:product:import',
  scope: 'factory',
  /** For the stock and the bins of rows that name no storeroom. It is needed only where there are several. */
  input: { storeroomId: rowId.optional() },
});

/** What tells one product from another. `brandName` is empty for a product without a brand. */
export const productNames = { productName: z.string(), specification: z.string(), brandName: z.string() };
export const namedProduct = { productId: rowId, ...productNames };

type ProductNames = Partial<Record<keyof typeof productNames, string | null>>;

/** How a product is named in a line of text: 立铣刀 Φ10 (山特维克). */
export const productTitle = ({ productName, specification, brandName }: ProductNames) =>
  [productName, specification, brandName && `(${brandName})`].filter(Boolean).join(' ');

/** The specification with the brand under it, which takes no width. The brand is a column of its own in an export. */
export const specificationColumns = (
  col: ColumnBuilder<'specification' | 'brandName'>,
  options: ColumnOptions = {},
) => [
  col.text('specification', { ...options, below: 'brandName' }),
  col.text('brandName', { hidden: true, width: 96, unsorted: options.unsorted }),
];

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
  col: ColumnBuilder<keyof typeof productNames | 'materialCode' | 'categoryName'>,
  { brief = true, width = 130 } = {},
) => [
  col.text('productName', { search: true, width, pick: { field: 'productId', from: products.options } }),
  ...specificationColumns(col, { width }),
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
