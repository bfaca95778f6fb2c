import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { anyText, flag, optionalText, orKept, rowId, text, whole } from '../core/api/values';
import { shownTaxRate, taxRate, taxSides } from './tax';

const { resource, options, route } = contractsOf('supplier');

/** Names a supplier, whatever its width, case and spaces. A new name makes a record. */
export const supplierName = anyText(100).nullish();

export const suppliers = {
  ...resource({
    name: 'supplier',
    base: '/cutter-tool/supplier',
    permissions: 'cutter:supplier',
    scope: 'factory',
    watches: ['supplier', 'product'],
    row: z.object({
      id: rowId,
      name: z.string(),
      contact: z.string(),
      phone: z.string(),
      address: z.string(),
      note: z.string(),
      taxRate: shownTaxRate.nullable(),
      leadDays: z.int().nullable(),
      consigned: flag,
      productCount: z.int(),
      enabled: flag,
      version: z.int(),
    }),
    form: z.object({
      name: text(100),
      contact: optionalText(100),
      /** Free text: an office number with its extension, or two numbers. */
      phone: optionalText(50),
      address: optionalText(200),
      note: optionalText(200),
      /** In percent. An edit keeps these three where it leaves them out. Null means the factory's usual figure. */
      taxRate: taxRate.nullish(),
      leadDays: whole(0, 365).nullish(),
      consigned: orKept(flag),
      /** Whether the factory's amounts include tax. The first tax rate needs it, and after that it is ignored. */
      taxBasis: taxSides.schema.nullish(),
      enabled: flag.prefault(true),
    }),
    columns: (col) => [
      col.text('name', { search: true, width: 240 }),
      col.text('contact', { search: true, width: 110 }),
      col.text('phone', { width: 140 }),
      col.text('address', { width: 200 }),
      col.text('note', { width: 140 }),
      col.number('taxRate', { computed: true, sparse: true, width: 100 }),
      col.number('leadDays', { sparse: true, width: 90 }),
      col.flag('consigned', { sparse: true }),
      col.number('productCount', { width: 84 }),
      col.flag('enabled', { search: true, width: 80 }),
    ],
  }),
  options: {
    internal: true,
    ...options({
      path: '/cutter-tool/supplier/options',
      permission: 'signedIn',
      scope: 'factory',
      watches: ['supplier'],
    }),
  },
};

/** The top of a supplier's page. */
export const supplierHeading = route({
  method: 'GET',
  path: '/cutter-tool/supplier-page/heading',
  internal: true,
  permission: ['cutter:supplier:list', 'cutter:supplier:query', 'cutter:supplierPrice:list'],
  scope: 'factory',
  watches: suppliers.list.watches,
  input: z.object({ supplierId: rowId }),
  output: suppliers.get.output.extend({
    /** What holds for it: its own figure, or else the factory's. */
    usualLeadDays: z.int(),
  }),
});
