export const approvalPages = {};
