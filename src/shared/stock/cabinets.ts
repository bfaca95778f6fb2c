import * as z from 'zod';
import { choices } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import {
  anyText,
  flag,
  imageUrl,
  instant,
  maxQuantity,
  optionalId,
  orKept,
  rowId,
  rule,
  text,
  whole,
} from '../core/api/values';
import { lookups } from '../system/lookups';

const longestSide = 30;
export const mostBanks = 8;

/** An expansion bank: a further named grid of take slots. Its number starts their positions, and never changes. */
export const bankRow = z.object({ number: z.int(), name: z.string(), x: z.int(), y: z.int() });

const bank = z.object({
  /** Left out for a new bank. */
  number: whole(1, 99).nullish(),
  name: anyText(30).refine((name) => name !== '', rule('bank.error.unnamed')),
  x: whole(1, longestSide),
  y: whole(1, longestSide),
});
export type BankForm = z.output<typeof bank>;

const distinct = (values: readonly unknown[]) => new Set(values).size === values.length;

/** All of a cabinet's banks. A caller that sends no list leaves them as they are. */
const bankList = orKept(
  z
    .array(bank)
    .max(mostBanks)
    .refine((banks) => distinct(banks.map(({ name }) => name)), rule('bank.error.sameName'))
    .refine((banks) => distinct(banks.flatMap(({ number }) => number ?? [])), rule('bank.error.sameNumber')),
);

const { resource, options } = contractsOf('cabinet');

export const cabinetTypes = choices('cabinet.type', { main: 'blue', auxiliary: 'default' });
export const cabinetUsages = choices('cabinet.usage', { public: 'green', personal: 'purple' });

export const cabinets = {
  ...resource({
    name: 'cabinet',
    base: '/cutter-tool/cabinet',
    permissions: 'cutter:cabinet',
    scope: 'organization',
    watches: ['cabinet', 'link', 'org'],
    row: z.object({
      id: rowId,
      name: z.string(),
      serialNumber: z.string(),
      type: cabinetTypes.schema,
      mainCabinetId: rowId.nullable(),
      mainCabinetName: z.string().nullable(),
      usage: cabinetUsages.schema,
      orgId: rowId,
      orgName: z.string(),
      takeX: z.int(),
      takeY: z.int(),
      returnX: z.int(),
      returnY: z.int(),
      banks: z.array(bankRow),
      bankCount: z.int(),
      bankNames: z.string(),
      /** With those of its banks. */
      takeSlotCount: z.int(),
      takeCapacity: z.int(),
      returnCapacity: z.int(),
      takeLimit: z.int(),
      advertImage: z.string(),
      sort: z.int(),
      allowsPlain: flag,
      /** It is kept offline because it connects without TLS. */
      plainRefused: flag,
      online: flag,
      lastContactAt: instant.nullable(),
      faulty: flag,
      /** The faults that last, in words. */
      faults: z.string(),
      enabled: flag,
      version: z.int(),
    }),
    form: z
      .object({
        name: text(50),
        serialNumber: text(40).refine((value) => /^[\w.-]*$/.test(value), rule('cabinet.error.serialCharacters')),
        type: cabinetTypes.schema.default('main'),
        mainCabinetId: optionalId,
        usage: cabinetUsages.schema.default('public'),
        orgId: rowId,
        takeX: whole(1, longestSide),
        takeY: whole(1, longestSide),
        returnX: whole(0, longestSide),
        returnY: whole(0, longestSide),
        banks: bankList,
        takeCapacity: whole(1, maxQuantity).default(50),
        returnCapacity: whole(1, maxQuantity).default(50),
        takeLimit: whole(1, maxQuantity).default(5),
        advertImage: imageUrl,
        sort: whole().default(0),
        /** Lets it connect without TLS. Left out, it stays as it is, and is off for a new cabinet. */
        allowsPlain: flag.optional(),
        enabled: flag.prefault(true),
      })
      .refine(
        (form) => form.type === 'main' || form.mainCabinetId !== null,
        rule('input.required', { field: 'mainCabinetId' }),
      ),
    columns: (col) => [
      col.text('name', { search: true, width: 130 }),
      col.text('serialNumber', { search: true, width: 100 }),
      col.choice('type', cabinetTypes, { search: true, width: 72 }),
      col.text('mainCabinetName', { hidden: true }),
      col.choice('usage', cabinetUsages, { search: true, width: 72 }),
      col.text('orgName', { search: true, width: 110, pick: { field: 'orgId', from: lookups.orgs } }),
      col.number('takeSlotCount', { computed: true, hidden: true }),
      col.number('bankCount', { computed: true, hidden: true }),
      col.text('bankNames', { computed: true, hidden: true }),
      col.number('takeX', { hidden: true }),
      col.number('takeY', { hidden: true }),
      col.number('returnX', { hidden: true }),
      col.number('returnY', { hidden: true }),
      col.number('takeCapacity', { hidden: true }),
      col.number('returnCapacity', { hidden: true }),
      col.number('takeLimit', { hidden: true }),
      col.image('advertImage', { hidden: true }),
      col.number('sort', { hidden: true }),
      col.flag('online', { search: true, unsorted: true, width: 116 }),
      col.flag('allowsPlain', { search: true, unsorted: true, hidden: true }),
      col.flag('faulty', { search: true, unsorted: true, hidden: true }),
      col.text('faults', { computed: true, hidden: true, width: 240 }),
      col.time('lastContactAt', { width: 160 }),
      col.flag('enabled', { search: true, unsorted: true, width: 64 }),
    ],
  }),
  /** The cabinets that an auxiliary one can name. */
  mainOptions: options({
    path: '/cutter-tool/cabinet/options/main',
    permission: ['cutter:cabinet:add', 'cutter:cabinet:edit'],
    scope: 'organization',
    watches: ['cabinet'],
  }),
  options: options({
    path: '/cutter-tool/cabinet/options',
    permission: [
      'cutter:cabinet:list',
      'cutter:slot:list',
      'cutter:tool:take',
      'cutter:workOrder:list',
      'cutter:count:list',
      'cutter:plan:list',
      'cutter:refill:list',
      'cutter:returns:list',
      'cutter:alarm:list',
      'cutter:cabinetEvent:list',
      'cutter:discrepancy:list',
    ],
    scope: 'serving',
    watches: ['cabinet'],
  }),
};
