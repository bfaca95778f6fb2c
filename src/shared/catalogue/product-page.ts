import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { rowId } from '../core/api/values';
import type { Permission } from '../core/permissions';
import { productNames, products } from './products';

/** Each opens a list that says where some tools are. */
export const seeingTools = [
  'cutter:slot:list',
  'cutter:tool:take',
  'cutter:tool:return',
  'cutter:counter:view',
  'cutter:stores:list',
  'cutter:inventory:list',
  'cutter:board:list',
  'cutter:holding:list',
  'cutter:storage:list',
  'cutter:returns:list',
  'cutter:regrind:list',
  'cutter:record:list',
] as const satisfies Permission[];

/** The top of a product's page, for whoever may see any part of that page. A merged product answers as its survivor. */
export const productHeading = contractsOf('product').route({
  method: 'GET',
  path: '/cutter-tool/product-page/heading',
  internal: true,
  permission: [
    'cutter:product:list',
    'cutter:product:query',
    ...seeingTools,
    'cutter:movement:list',
    'cutter:cost:list',
  ],
  scope: 'factory',
  watches: products.list.watches,
  input: z.object({ productId: rowId }),
  output: z.object({
    id: rowId,
    ...productNames,
    materialCode: z.string(),
    /** Only for those who may see the catalogue, since it holds the price. */
    details: products.get.output.nullable(),
  }),
});
