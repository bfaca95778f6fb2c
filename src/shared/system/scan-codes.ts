import * as z from 'zod';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';

const { list, exportOf } = contractsOf('scanCode');

/** Everything that the counter's one scan field reads. */
export const codeKinds = choices('scanCode.kind', {
  badge: 'blue',
  signInName: 'geekblue',
  material: 'green',
  machine: 'cyan',
  slot: 'gold',
  tool: 'purple',
  order: 'orange',
  barcode: 'lime',
  bin: 'magenta',
});
export type CodeKind = ValueOf<typeof codeKinds>;

const clashes = list({
  name: 'codeClash',
  path: '/system/scan-code/clashes',
  internal: true,
  permission: 'system:scanCode:list',
  scope: 'organization',
  watches: ['user', 'product', 'machine', 'cabinet'],
  row: z.object({
    /** Made of the kind and the record's id. */
    id: z.int(),
    /** Codes that a scan field reads alike share it. */
    group: z.int(),
    code: z.string(),
    kind: codeKinds.schema,
    name: z.string(),
    /** What else it could mean. Only the kinds are named, since the records may be outside the caller's scope. */
    clashesWith: z.string(),
  }),
  columns: (col) => [
    col.number('group', { width: 70 }),
    col.text('code', { search: true, width: 180 }),
    col.choice('kind', codeKinds, { search: true, width: 140 }),
    col.text('name', { search: true, width: 260 }),
    col.text('clashesWith', { computed: true, width: 260 }),
  ],
});

/** Codes that were stored before they had to be unique as a scanner reads them. */
export const codeClashes = { list: clashes, export: exportOf(clashes, 'system:scanCode:export') };
