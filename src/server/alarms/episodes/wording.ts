import { alarmKinds, type AlarmKind } from '@shared/alarms/alarm-flow';
import type { Message, MessageParams, Translate } from '@shared/core/i18n/messages';
import { formatTime } from '@shared/core/time';
import type { RequestContext } from '@server/core/context';

/** Text, or a message that is worded in the reader's language. */
type Words = MessageParams[string];

/** What each kind's sentence needs, beside the object's name. `since` is an instant. */
export interface Facts {
  lowStock: { product: string; onHand: number; threshold: number };
  returnFull: { held: number };
  cabinetOffline: { since: number };
  cabinetFault: { cause: Words };
  toolOverdue: { product: string; quantity: number; since: number };
  wrongFill: { product: string };
  auditFailed: { product: string; quantity: number; note: string };
  /** Found by the stock check, or a cabinet's event that could not be booked. */
  discrepancy: { found: number } | { event: Words; cause: Words };
  backupFailed: { cause: Words };
  noSecondBackup: { days: number };
  dataNotLocal: { folder: string; cause: Words };
  codeClash: { found: number };
  channelSecret: { cause: Words };
}

/** An alarm, or nulls for a test message. */
interface Worded {
  kind: AlarmKind | null;
  objectName: string | null;
  facts: string | null;
}

export const titleOf = (t: Translate, { kind }: Pick<Worded, 'kind'>) =>
  t(kind ? alarmKinds.label(kind) : 'delivery.testTitle');

export function contentOf(
  { t, settings }: Pick<RequestContext, 't' | 'settings'>,
  { kind, objectName, facts }: Worded,
) {
  if (!kind) return t('delivery.testContent');
  const params = JSON.parse(facts ?? '{}') as MessageParams;
  if (typeof params.since === 'number') params.since = formatTime(params.since, settings.timeZone).slice(0, -3);
  return t(`alarm.content.${'event' in params ? 'eventNotBooked' : kind}`, { ...params, name: objectName || '-' });
}

export function causeOf(t: Translate, stored: string) {
  if (!stored) return '';
  const { key, params } = JSON.parse(stored) as Message;
  return t(key, params);
}
