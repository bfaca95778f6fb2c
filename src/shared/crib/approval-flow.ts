import { choices, type ValueOf } from '../core/api/choices';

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
