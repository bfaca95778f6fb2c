import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { optionalId, rowId, text, whole } from '../core/api/values';

const { resource, options } = contractsOf('category');

export const categories = {
  ...resource({
    name: 'category',
    base: '/cutter-tool/category',
    permissions: 'cutter:category',
    scope: 'factory',
    watches: ['category', 'product'],
    row: z.object({
      id: rowId,
      parentId: rowId.nullable(),
      parentName: z.string().nullable(),
      name: z.string(),
      sort: z.int(),
      productCount: z.int(),
      version: z.int(),
    }),
    form: z.object({ name: text(50), parentId: optionalId, sort: whole() }),
    columns: (col) => [
      col.text('name', { search: true, width: 300 }),
      col.text('parentName', { hidden: true }),
      col.number('productCount'),
      col.number('sort'),
    ],
  }),
  options: options({
    path: '/cutter-tool/category/options',
    permission: 'signedIn',
    scope: 'factory',
    watches: ['category'],
  }),
};
