import { choices, type ValueOf } from '../api/choices';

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
export type RequestStatus = Exclude<ApprovalStatus, 'withoutApproval'>;
export type RequestAction = 'approve' | 'reject' | 'withdraw';

/** A missing cell is a refusal. Cancelling a count withdraws its differences. */
export const requestFlow: Record<RequestStatus, Partial<Record<RequestAction, RequestStatus>>> = {
  unapproved: { approve: 'approved', reject: 'rejected', withdraw: 'rejected' },
  approved: {},
  rejected: {},
};
