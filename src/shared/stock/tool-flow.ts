import { choices, type ValueOf } from '../core/api/choices';

export const toolStatuses = choices('tool.status', {
  unused: 'green',
  prefill: 'cyan',
  inUse: 'blue',
  personalStorage: 'geekblue',
  publicStorage: 'geekblue',
  unconfirmed: 'gold',
  takenIncorrectly: 'orange',
  changeLine: 'purple',
  backFromLoan: 'cyan',
  grinding: 'magenta',
  repaired: 'lime',
  replenishmentMistake: 'volcano',
  scrap: 'red',
  consumed: 'default',
  lost: 'red',
  sentBack: 'default',
  voided: 'default',
});
export type ToolStatus = ValueOf<typeof toolStatuses>;

/** What the crib holds and has not charged to anyone. Inventory and the statement count these. */
export const stockStatuses = ['unused', 'prefill', 'repaired', 'replenishmentMistake'] as const satisfies ToolStatus[];
export const isStock = (status: ToolStatus) => stockStatuses.some((one) => one === status);

/** What can be taken from a storeroom. A reground tool needs no load first, since there may be no slot to load. */
export const issuableStatuses = ['unused', 'repaired'] as const satisfies ToolStatus[];

export const parkedStatuses = ['personalStorage', 'publicStorage'] as const satisfies ToolStatus[];

/** What can lie in a return slot. */
export const returnedStatuses = [
  'unconfirmed',
  'takenIncorrectly',
  'changeLine',
  'backFromLoan',
  'grinding',
  'scrap',
] as const satisfies ToolStatus[];

export const toolActions = choices('movement.action', {
  receive: 'green',
  opening: 'green',
  plan: 'cyan',
  dropPlan: 'default',
  load: 'green',
  transfer: 'cyan',
  reportWrong: 'volcano',
  putBack: 'lime',
  sendBack: 'default',
  take: 'blue',
  park: 'geekblue',
  takeAgain: 'blue',
  handOver: 'blue',
  return: 'gold',
  recall: 'gold',
  found: 'gold',
  auditPass: 'purple',
  auditFail: 'red',
  collect: 'purple',
  sendOut: 'magenta',
  receiveBack: 'lime',
  giveUp: 'red',
  release: 'geekblue',
  surplus: 'orange',
  takeBack: 'default',
  lose: 'red',
  void: 'default',
});
export type ToolAction = ValueOf<typeof toolActions>;

export const toolConditions = choices('tool.condition', { new: 'green', used: 'orange', reground: 'purple' });
export type ToolCondition = ValueOf<typeof toolConditions>;

export const returnReasons = choices('tool.reason', {
  grinding: 'magenta',
  scrap: 'red',
  changeLine: 'purple',
  wrongTake: 'orange',
});
export type ReturnReason = ValueOf<typeof returnReasons>;

/** A lent tool goes back on the shelf, unless it is returned for one of these. */
export const damageReasons = ['grinding', 'scrap'] as const satisfies ReturnReason[];
export const isDamage = (reason: ReturnReason | null | undefined) => damageReasons.some((one) => one === reason);

export const placeKinds = choices('tool.place', {
  slot: 'blue',
  person: 'cyan',
  storeroom: 'green',
  grinder: 'magenta',
  gone: 'default',
});
export type PlaceKind = ValueOf<typeof placeKinds>;

const lose = ['lost'] as const;

/**
 * What each action may turn a tool into. `none` is a tool that does not exist yet. A missing cell is a refusal.
 * Voiding has no cell: it restores whatever the voided movement changed. Nor has taking back a count's surplus, which
 * a late entry causes and any stock allows.
 */
export const toolFlow: Record<ToolStatus | 'none', Partial<Record<ToolAction, readonly ToolStatus[]>>> = {
  none: { receive: ['unused'], opening: ['unused', 'inUse', 'grinding'], load: ['unused'], surplus: ['unused'] },
  unused: {
    plan: ['prefill'],
    load: ['unused'],
    transfer: ['unused'],
    reportWrong: ['replenishmentMistake'],
    sendBack: ['sentBack'],
    take: ['inUse', 'consumed'],
    lose,
  },
  prefill: { dropPlan: ['unused', 'repaired'], load: ['unused'], reportWrong: ['replenishmentMistake'], lose },
  inUse: { handOver: ['inUse'], park: ['personalStorage', 'publicStorage'], return: ['unconfirmed', 'unused'], lose },
  personalStorage: { takeAgain: ['inUse'], recall: ['unconfirmed'], release: ['publicStorage'], lose },
  publicStorage: { takeAgain: ['inUse'], recall: ['unconfirmed'], lose },
  unconfirmed: {
    auditPass: ['grinding', 'scrap', 'changeLine', 'takenIncorrectly', 'backFromLoan'],
    auditFail: ['unconfirmed'],
    collect: ['unconfirmed'],
    lose,
  },
  takenIncorrectly: { putBack: ['unused'], collect: ['takenIncorrectly'], lose },
  changeLine: { putBack: ['unused'], collect: ['changeLine'], lose },
  backFromLoan: { putBack: ['unused'], collect: ['backFromLoan'], lose },
  grinding: { collect: ['grinding'], sendOut: ['grinding'], receiveBack: ['repaired'], giveUp: ['scrap'], lose },
  repaired: { plan: ['prefill'], load: ['unused'], transfer: ['unused'], take: ['inUse'], lose },
  replenishmentMistake: { putBack: ['unused'], sendBack: ['sentBack'], lose },
  scrap: { collect: ['scrap'] },
  consumed: { return: ['unconfirmed'] },
  lost: { found: ['unconfirmed'] },
  sentBack: {},
  voided: {},
};

export const canMove = (from: ToolStatus | 'none', action: ToolAction, to: ToolStatus) =>
  action === 'takeBack'
    ? from !== 'none' && isStock(from) && to === 'voided'
    : (toolFlow[from][action]?.includes(to) ?? false);
