import { alarmStatuses } from '@shared/alarms/alarm-flow';
import type { Language } from '@shared/core/i18n/languages';
import type { Message } from '@shared/core/i18n/messages';
import { formatTime } from '@shared/core/time';
import type { Settings } from '@server/core/context';
import type { Row } from '@server/core/db/schema';
import { translators } from '@server/core/translate';
import { contentOf, titleOf } from '../wording';
import type { Dialer } from './dialer';

export interface Letter {
  subject: string;
  text: string;
}

export interface Failure {
  cause: Message;
  /** Trying again is useless until someone has changed something. */
  permanent?: boolean;
}

/** Sends to e-mail addresses or phone numbers. It resolves to nothing if the far end accepted the message. */
export type Sender = (
  channel: Row<'channel'>,
  letter: Letter,
  addresses: string[],
  connection: { now: number; signal: AbortSignal; dialer: Dialer },
) => Promise<Failure | undefined>;

const oneLine = (text: string) => text.replace(/[\p{Cc}\s]+/gu, ' ').trim();

/** Plain text. A message that was held up says so by the alarm's time and its status now. */
export function letterOf(
  alarm: (Row<'alarm'> & { otherAlarms?: number }) | undefined,
  language: Language,
  settings: Settings,
): Letter {
  const t = translators[language];
  const about = alarm ?? { kind: null, objectName: null, facts: null };
  const more = alarm?.otherAlarms ? `+${alarm.otherAlarms}` : '';
  const subject = oneLine(`[toolcrib] ${titleOf(t, about)} ${about.objectName ?? ''} ${more}`);
  const footer =
    alarm &&
    t('delivery.footer', {
      at: formatTime(alarm.raisedAt, settings.timeZone),
      status: { key: alarmStatuses.label(alarm.status) },
    });
  return { subject, text: [oneLine(contentOf({ t, settings }, about)), ...(footer ? [footer] : [])].join('\n') };
}

/** What the far end said, fit for the delivery log: short, and without any secret that it repeated. */
export function redacted(said: string, { secret, webhook }: Row<'channel'>) {
  const keys = [...(URL.parse(webhook)?.searchParams.values() ?? [])].filter((value) => value.length > 3);
  const secrets = [webhook, secret, ...keys].filter(Boolean);
  return oneLine(secrets.reduce((text, hidden) => text.replaceAll(hidden, '***'), said))
    .slice(0, 200)
    .toWellFormed();
}
