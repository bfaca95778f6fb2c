import { alarmKinds, type AlarmKind } from '@shared/alarms/alarm-flow';
import type { Message, MessageParams, Translate } from '@shared/core/i18n/messages';
import { formatTime } from '@shared/core/time';
import type { RequestContext } from '@server/core/context';

/** An alarm, or nulls for a test message. */
interface Worded {
  kind: AlarmKind | null;
  objectName: string | null;
  facts: string | null;
  /** For a message that stands for several. */
  otherAlarms?: number;
}

export const titleOf = (t: Translate, { kind }: Pick<Worded, 'kind'>) =>
  t(kind ? alarmKinds.label(kind) : 'delivery.testTitle');

export function contentOf(
  { t, settings }: Pick<RequestContext, 't' | 'settings'>,
  { kind, objectName, facts, otherAlarms }: Worded,
) {
  if (!kind) return t('delivery.testContent');
  const params = JSON.parse(facts ?? '{}') as MessageParams;
  if (typeof params.since === 'number') params.since = formatTime(params.since, settings.timeZone).slice(0, -3);
  const name = objectName || '-';
  if (otherAlarms) return t('alarm.content.manyBelowMinimum', { name, total: otherAlarms + 1 });
  return t(`alarm.content.${'event' in params ? 'eventNotBooked' : kind}`, { ...params, name });
}

export function causeOf(t: Translate, stored: string) {
  if (!stored) return '';
  const { key, params } = JSON.parse(stored) as Message;
  return t(key, params);
}
