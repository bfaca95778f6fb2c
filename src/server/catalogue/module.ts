import { toolMaterials } from '@shared/catalogue/products';
import { resourceActions, type Names } from '@shared/core/permissions';
import type { Module } from '@server/core/module';
import { inEveryLanguage } from '@server/core/translate';
import { page } from '@server/system/declarations';
import { serial } from '@server/system/numbering/built-in-rules';
import { barcodeCodes, barcodeEndpoints } from './barcodes';
import { brandEndpoints } from './brands';
import { categoryEndpoints } from './categories';
import { productFinder, supplierFinder } from './find';
import { lookAlikeEndpoints } from './look-alikes';
import { mergeEndpoints } from './merge';
import { followMerges } from './merged';
import { historyEndpoint } from './prices/history';
import { priceImportEndpoints } from './imports/prices/import-prices';
import { offerEndpoints } from './prices/offers';
import { applyPrices, redatePrices } from './prices/price-book';
import { taxBasisEndpoints } from './prices/tax-basis';
import { productEndpoints, materialCodes } from './products';
import { restore } from './restore';
import { searchProducts } from './search';
import { substituteEndpoints } from './substitutes';
import { supplierEndpoints } from './suppliers';

const names = {
  permissions: {
    'cutter:brand': resourceActions,
    'cutter:category': resourceActions,
    'cutter:product': [...resourceActions, 'import', 'merge'],
    'cutter:supplier': resourceActions,
    'cutter:supplierPrice': ['list', 'edit', 'import', 'export', 'configure'],
  },
  topics: ['brand', 'category', 'product', 'supplier'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    catalogue: typeof names;
  }
}

/** All but merging, which cannot be undone. */
const productUpkeep = ([...resourceActions, 'import'] as const).map((action) => `cutter:product:${action}` as const);

/** All but saying whether amounts include tax. */
const priceUpkeep = (['list', 'edit', 'import', 'export'] as const).map(
  (action) => `cutter:supplierPrice:${action}` as const,
);

const materials = [
  'carbide',
  'coatedCarbide',
  'hss',
  'cobaltHss',
  'powderHss',
  'cermet',
  'ceramic',
  'cbn',
  'pcd',
  'alloySteel',
] as const;

export const catalogue: Module = {
  ...names,
  endpoints: [
    ...barcodeEndpoints,
    ...brandEndpoints,
    ...categoryEndpoints,
    ...lookAlikeEndpoints,
    ...mergeEndpoints,
    ...productEndpoints,
    ...offerEndpoints,
    historyEndpoint,
    ...priceImportEndpoints,
    ...taxBasisEndpoints,
    ...supplierEndpoints,
    ...substituteEndpoints,
  ],
  menu: [
    page('products', ['productRange', 10], '/catalogue/products', 'crib/products/index', 'cutter:product:list'),
    page('categories', ['productRange', 20], '/catalogue/categories', 'crib/categories/index', 'cutter:category:list'),
    page('brands', ['productRange', 30], '/catalogue/brands', 'crib/brands/index', 'cutter:brand:list'),
    page('suppliers', ['supply', 10], '/catalogue/suppliers', 'crib/suppliers/index', 'cutter:supplier:list'),
    page('supplierPrices', ['supply', 20], '/catalogue/prices', 'crib/prices/index', 'cutter:supplierPrice:list', {
      listedIf: async (db) => !!(await db.selectFrom('supplier').select('id').limit(1).executeTakeFirst()),
    }),
  ],
  grants: {
    supervisor: ['cutter:brand', 'cutter:category', 'cutter:product', 'cutter:supplier', 'cutter:supplierPrice'],
    attendant: ['cutter:brand', 'cutter:category', ...productUpkeep, 'cutter:supplier', ...priceUpkeep],
    planner: ['cutter:product:list', 'cutter:product:query'],
    storekeeper: [
      'cutter:product:list',
      'cutter:product:query',
      'cutter:supplier:list',
      'cutter:supplier:query',
      'cutter:supplierPrice:list',
      'cutter:supplierPrice:export',
    ],
  },
  inheritedGrants: { 'cutter:supplier': 'cutter:product', 'cutter:supplierPrice': 'cutter:product' },
  references: [{ table: 'product', column: 'supplierId', to: 'supplier', refusal: 'supplier.error.inUse', sort: -1 }],
  hooks: { beforeHandler: followMerges, searchRecords: searchProducts, redate: redatePrices },
  tasks: [
    { name: 'applyPrices', sort: 130, run: applyPrices, permission: 'cutter:supplierPrice:edit', cron: '0 0 * * * ?' },
  ],
  restore,
  finders: [productFinder, supplierFinder],
  scanCodes: [materialCodes, barcodeCodes],
  numbering: [
    { key: 'product', sort: 20, column: ['product', 'materialCode'], segments: serial('DJ', 5), scannedAs: 'material' },
  ],
  dictionaries: {
    // A product's material is free text that people read and import, so the value is a name rather than a code.
    [toolMaterials]: materials.map((material) => {
      const label = `dictionary.material.${material}` as const;
      return [inEveryLanguage(label).nameZh, label];
    }),
  },
  dictionaryUses: {
    [toolMaterials]: {
      holders: (db, { value }) => db.selectFrom('product').select('id').where('material', '=', value),
    },
  },
};
