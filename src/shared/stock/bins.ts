// A bin is where a product lives in a storeroom. Stock is counted by storeroom, so a bin has no quantity of its own.
import * as z from 'zod';
import { products } from '../catalogue/products';
import { contractsOf } from '../core/api/contracts';
import { anyText, optionalText, orKept, rowId, rule, searchText } from '../core/api/values';
import { scanKey } from '../core/scan-text';
import { stockLookups } from './lookups';

const { resource, route } = contractsOf('bin');

export const optionalBinName = anyText(30);
const binName = optionalBinName.min(1).refine((name) => !name || scanKey(name) !== '', rule('input.characters'));

/** In one form. An import can put any number there. */
export const mostBinProducts = 200;
/** Of one product in one storeroom, in one form. */
const mostBinsOfProduct = 50;

const row = z.object({
  id: rowId,
  storeroomId: rowId,
  storeroomName: z.string(),
  name: z.string(),
  /** On its label. It stays when the bin is renamed, and no other bin has it. */
  code: z.string(),
  productIds: z.array(rowId),
  /** One for each of `productIds`. */
  productNames: z.array(z.string()),
  products: z.string(),
  note: z.string(),
  version: z.int(),
});
export type BinRow = z.input<typeof row>;

const seeing = { method: 'GET', scope: 'organization', watches: ['bin', 'storeroom'] } as const;

export const bins = {
  ...resource({
    name: 'bin',
    base: '/cutter-tool/bin',
    permissions: 'cutter:bin',
    scope: 'organization',
    watches: ['bin', 'storeroom', 'product'],
    row,
    filters: { productId: rowId },
    /** Without `productIds`, an edit leaves the bin's products as they are. */
    form: z.object({
      storeroomId: rowId,
      name: binName,
      productIds: orKept(z.array(rowId).max(mostBinProducts)),
      note: optionalText(200),
    }),
    columns: (col) => [
      col.text('storeroomName', { search: true, pick: { field: 'storeroomId', from: stockLookups.storerooms } }),
      col.text('name', { search: true, width: 120 }),
      col.text('products', {
        search: true,
        computed: true,
        width: 380,
        pick: { field: 'productId', from: products.options },
      }),
      col.text('code', { search: true, width: 120 }),
      col.text('note', { width: 160 }),
    ],
  }),
  /** Makes these the product's bins in that storeroom, and no others. A name that is new there adds a bin. */
  place: route({
    method: 'PUT',
    path: '/cutter-tool/bin/place',
    permission: 'cutter:bin:edit',
    scope: 'organization',
    input: z.object({ storeroomId: rowId, productId: rowId, names: z.array(binName).max(mostBinsOfProduct) }),
    output: z.object({ created: z.array(z.string()) }),
  }),
  /** In walking order, for each storeroom. */
  ofProduct: route({
    ...seeing,
    path: '/cutter-tool/bin/of-product',
    internal: true,
    permission: ['cutter:bin:list', 'cutter:bin:edit'],
    input: z.object({ productId: rowId }),
    output: z.array(z.object({ storeroomId: rowId, storeroomName: z.string(), names: z.array(z.string()) })),
  }),
  /** Suggestions for a bin's name. */
  names: route({
    ...seeing,
    path: '/cutter-tool/bin/names',
    internal: true,
    permission: 'cutter:bin:edit',
    input: z.object({ storeroomId: rowId, keyword: searchText }),
    output: z.array(z.string()),
  }),
};
