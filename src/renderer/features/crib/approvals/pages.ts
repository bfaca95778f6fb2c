export const approvalPages = {
  'crib/approvals/index': () => import('./ApprovalsPage'),
};
