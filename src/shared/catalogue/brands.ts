import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { imageUrl, optionalText, rowId, text, whole } from '../core/api/values';

const { resource, options } = contractsOf('brand');

export const brands = {
  ...resource({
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
  }),
  options: options({
    path: '/cutter-tool/brand/options',
    permission: 'signedIn',
    scope: 'factory',
    watches: ['brand'],
  }),
};
