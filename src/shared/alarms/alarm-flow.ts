import { choices, type ValueOf } from '../core/api/choices';

export const alarmKinds = choices('alarm.kind', {
  lowStock: 'orange',
  belowMinimum: 'orange',
  toolShort: 'magenta',
  faultCall: 'red',
  materialCall: 'orange',
  toolCall: 'blue',
  qualityCall: 'purple',
  callUnanswered: 'volcano',
  reportRefused: 'volcano',
  returnFull: 'gold',
  cabinetOffline: 'geekblue',
  cabinetFault: 'red',
  toolOverdue: 'purple',
  calibrationDue: 'gold',
  calibrationMissing: 'orange',
  dispatchOverdue: 'purple',
  deliveryOverdue: 'purple',
  orderToApprove: 'blue',
  lifeFall: 'volcano',
  repeatedBreakage: 'red',
  wrongFill: 'volcano',
  auditFailed: 'magenta',
  discrepancy: 'red',
  backupFailed: 'cyan',
  noSecondBackup: 'cyan',
  dataNotLocal: 'cyan',
  codeClash: 'lime',
  channelSecret: 'blue',
  pinsLocked: 'blue',
});
export type AlarmKind = ValueOf<typeof alarmKinds>;

export const isCall = (kind: AlarmKind | null) => kind === 'callUnanswered' || !!kind?.endsWith('Call');

export const alarmStatuses = choices('alarm.status', { pending: 'red', manual: 'blue', automatic: 'green' });
export type AlarmStatus = ValueOf<typeof alarmStatuses>;

export const confirmStatuses = choices('alarm.confirmStatus', { unconfirmed: 'default', confirmed: 'green' });
export type ConfirmStatus = ValueOf<typeof confirmStatuses>;

interface AlarmState {
  status: AlarmStatus;
  confirmStatus: ConfirmStatus;
}

/** `end` is the condition ending. People do the other two. */
type AlarmAction = 'handle' | 'end' | 'confirm';

/** What each action changes. Null is a refusal. To confirm is to sign off an alarm that has been processed. */
const flow: Record<AlarmStatus | 'confirmed', Record<AlarmAction, Partial<AlarmState> | null>> = {
  pending: { handle: { status: 'manual' }, end: { status: 'automatic' }, confirm: null },
  manual: { handle: null, end: {}, confirm: { confirmStatus: 'confirmed' } },
  automatic: { handle: null, end: null, confirm: { confirmStatus: 'confirmed' } },
  confirmed: { handle: null, end: {}, confirm: null },
};

export function nextAlarmState({ status, confirmStatus }: AlarmState, action: AlarmAction): AlarmState | undefined {
  const change = flow[confirmStatus === 'confirmed' ? confirmStatus : status][action];
  return change ? { status, confirmStatus, ...change } : undefined;
}
