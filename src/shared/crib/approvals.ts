import * as z from 'zod';
import { namedProduct, products, specificationColumns } from '../catalogue/products';
import { choices, type ValueOf } from '../core/api/choices';
import { contractsOf } from '../core/api/contracts';
import { flag, instant, money, optionalId, optionalText, quantity, rowId, rule, text, whole } from '../core/api/values';
import { movedTools } from '../stock/piles';
import { placeKinds, returnReasons, toolActions } from '../stock/tool-flow';
import { wearAgrees, wearContradicts, wears } from '../stock/wear';
import { lookups } from '../system/lookups';
import { declaredLoss } from './losses';

export const approvalStatuses = choices('approval.status', {
  unapproved: 'gold',
  approved: 'green',
  rejected: 'red',
  withoutApproval: 'default',
});
type ApprovalStatus = ValueOf<typeof approvalStatuses>;

export const approvalKinds = choices('approval.kind', {
  return: 'blue',
  loss: 'volcano',
  shortage: 'orange',
  surplus: 'cyan',
});
type ApprovalKind = ValueOf<typeof approvalKinds>;

/** What is asked for and stored until it is decided. A return is not: its state is that of its tools. */
export type RequestKind = Exclude<ApprovalKind, 'return'>;
/** A count's difference needs no approval if late entries have explained it, or have caused it after the count ended. */
export type RequestStatus = ApprovalStatus;
export type RequestAction = 'approve' | 'reject' | 'withdraw';

/** A missing cell is a refusal. Cancelling a count withdraws its differences. */
export const requestFlow: Record<RequestStatus, Partial<Record<RequestAction, RequestStatus>>> = {
  unapproved: { approve: 'approved', reject: 'rejected', withdraw: 'rejected' },
  approved: {},
  rejected: {},
  withoutApproval: {},
};

/** What has become of a request since it was made. */
export const revisions = choices('approval.revision', { revised: 'blue', explained: 'green', voided: 'red' });
export type Revision = ValueOf<typeof revisions>;

/** Each piece is written off by itself, and other requests wait meanwhile: about half a second for this many. */
export const mostWrittenOff = 5000;

const { route, list, exportOf } = contractsOf('approval');

const mostAtOnce = 200;

/**
 * Tools that await an audit go by their first tool and its latest movement, so the key lapses as soon as anyone acts on
 * them. An audit goes by its movement, and a loss or a count difference by its request.
 */
const entryKey = z.string().regex(/^(tool-\d{1,9}|audit|request)-\d{1,9}$/);
const entryKeys = z.array(entryKey).min(1).max(mostAtOnce);

const entry = z.object({
  key: z.string(),
  kind: approvalKinds.schema,
  status: approvalStatuses.schema,
  /** Set once a late entry or a void has changed a loss or a count difference. */
  revision: revisions.schema.nullable(),
  /** Still to be decided: unapproved, or a return whose audit failed. */
  open: flag,
  /** The caller may not decide it, because it is theirs. */
  own: flag,
  ...namedProduct,
  /** Set for a marked product's piece that awaits its audit. */
  code: z.string().nullable(),
  quantity: z.int(),
  value: money,
  place: placeKinds.schema,
  placeId: rowId.nullable(),
  placeName: z.string(),
  personId: rowId.nullable(),
  personName: z.string(),
  /** How many audits that person has failed. */
  failedAudits: z.int(),
  reason: returnReasons.schema.nullable(),
  wear: wears.schema.nullable(),
  countCode: z.string().nullable(),
  note: z.string(),
  deciderName: z.string(),
  decisionNote: z.string(),
  /** When it was decided, or else when it came in. */
  at: instant,
});
export type Entry = z.input<typeof entry>;

const queue = list({
  name: 'approval',
  path: '/cutter-tool/approval/list',
  permission: 'cutter:approval:list',
  scope: 'organization',
  watches: ['approval', 'stock', 'parameter', 'user'],
  rowKey: 'key',
  row: entry,
  columns: (col) => [
    col.choice('status', approvalStatuses, { search: true, width: 96 }),
    col.choice('kind', approvalKinds, { search: true, width: 72 }),
    col.text('productName', { search: true, width: 144, pick: { field: 'productId', from: products.options } }),
    ...specificationColumns(col, { hidden: true }),
    col.text('code', { hidden: true }),
    col.number('quantity', { width: 60, unsorted: true }),
    col.text('personName', { search: true, width: 104, pick: { field: 'personId', from: lookups.users } }),
    col.number('failedAudits', { computed: true, hidden: true }),
    col.choice('reason', returnReasons, { width: 108, unsorted: true }),
    col.choice('wear', wears, { hidden: true, unsorted: true }),
    col.text('placeName', { search: true, width: 120, unsorted: true }),
    col.money('value', { hidden: true }),
    col.time('at', { search: true, width: 96 }),
    col.choice('revision', revisions, { search: true, hidden: true, unsorted: true }),
    col.flag('open', { search: true, hidden: true }),
    col.text('countCode', { search: true, hidden: true }),
    col.text('note', { hidden: true, unsorted: true }),
    col.text('deciderName', { hidden: true }),
    col.text('decisionNote', { hidden: true, unsorted: true }),
  ],
});

export const approvalEvents = choices('approval.event', {
  return: 'gold',
  recall: 'gold',
  found: 'gold',
  auditPass: 'green',
  exempt: 'default',
  auditFail: 'red',
  collect: 'purple',
  lose: 'red',
  void: 'default',
  asked: 'gold',
  approved: 'green',
  rejected: 'red',
  withdrawn: 'default',
  lateEntry: 'blue',
});

const auditing = { method: 'POST', permission: 'cutter:approval:audit', scope: 'organization' } as const;
const deciding = { method: 'POST', permission: 'cutter:approval:approve', scope: 'organization' } as const;

const partOfOne = ({ keys, quantity: part }: { keys: string[]; quantity?: number | null }) =>
  part == null || keys.length === 1;
const onlyOfOne = rule('approval.error.partOfOne', { field: 'quantity' });

/** What the caller was shown of the entry. A late slip or a void can change it, and the decision is then refused. */
const shown = entry
  .pick({ kind: true })
  .extend({ quantity: whole(-999_999) })
  .nullish();

export const approvals = {
  list: queue,
  export: exportOf(queue, 'cutter:approval:export'),
  details: route({
    method: 'GET',
    path: '/cutter-tool/approval/details',
    permission: 'cutter:approval:list',
    scope: 'organization',
    watches: ['approval', 'stock'],
    input: z.object({ key: entryKey }),
    output: z.object({
      codes: z.array(z.string()),
      /** For a count difference. */
      line: z.object({ book: z.int().nullable(), counted: z.int().nullable() }).nullable(),
      history: z.array(
        z.object({
          event: approvalEvents.schema,
          at: instant,
          who: z.string(),
          quantity: z.int(),
          reason: returnReasons.schema.nullable(),
          /** What a late entry was. */
          action: toolActions.schema.optional(),
          note: z.string(),
        }),
      ),
    }),
  }),
  /** With a storeroom, what lies in a slot is collected too, which takes `cutter:returns:collect`. */
  pass: route({
    ...auditing,
    path: '/cutter-tool/approval/pass',
    input: z
      .object({
        keys: entryKeys,
        quantity: quantity.nullish(),
        reason: returnReasons.schema.nullish(),
        /** Left out, what was declared holds, unless the reason rules it out. */
        wear: wears.schema.nullish(),
        storeroomId: optionalId,
        note: optionalText(200),
      })
      .refine(wearAgrees, wearContradicts)
      .refine(partOfOne, onlyOfOne),
    output: movedTools,
  }),
  fail: route({
    ...auditing,
    path: '/cutter-tool/approval/fail',
    input: z.object({ keys: entryKeys, quantity: quantity.nullish(), note: text(200) }).refine(partOfOne, onlyOfOne),
    output: movedTools,
  }),
  /** Declares the very tools of a return lost. */
  lose: route({
    ...auditing,
    path: '/cutter-tool/approval/lose',
    permission: 'cutter:tool:lose',
    input: z.object({ key: entryKey, quantity: quantity.nullish(), note: text(200) }),
    output: declaredLoss,
  }),
  approve: route({
    ...deciding,
    path: '/cutter-tool/approval/approve',
    input: z.object({ keys: entryKeys, shown, storeroomId: optionalId, note: optionalText(200) }),
    output: z.object({
      /** Missing tools that had left on the books meanwhile, and so were not written off. */
      unposted: z.int(),
      /** Surplus that did not fit where it was counted. */
      overflow: z.array(z.object({ place: z.string(), quantity: z.int() })),
    }),
  }),
  reject: route({
    ...deciding,
    path: '/cutter-tool/approval/reject',
    input: z.object({ keys: entryKeys, shown, note: text(200) }),
    output: z.void(),
  }),
};
