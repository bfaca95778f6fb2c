import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { imageUrl, optionalText, rowId, text, whole } from '../core/api/values';

const { resource, options } = contractsOf('brand');

const plain = resource({
  name: 'brand',
  base: '/cutter-tool/brand',
  permissions: 'cutter:brand',
  scope: 'factory',
  watches: ['brand', 'product'],
  row: z.object({
    id: rowId,
    name: z.string(),
    code: z.string(),
    logo: z.string(),
    contact: z.string(),
    productCount: z.int(),
    sort: z.int(),
    version: z.int(),
  }),
  form: z.object({ name: text(50), code: optionalText(30), logo: imageUrl, contact: text(100), sort: whole() }),
  columns: (col) => [
    col.image('logo'),
    col.text('name', { search: true, width: 200 }),
    col.text('code', { search: true }),
    col.text('contact', { width: 240 }),
    col.number('productCount'),
    col.number('sort'),
  ],
});

export const brands = {
  ...plain,
  /** A brand that a product's form or an import made may have no contact, and needs none to be edited. */
  edit: { ...plain.edit, input: plain.edit.input.extend({ contact: optionalText(100) }) },
  options: options({
    path: '/cutter-tool/brand/options',
    permission: 'signedIn',
    scope: 'factory',
    watches: ['brand'],
  }),
};
