import type { AlarmKind, AlarmStatus, ConfirmStatus } from '@shared/alarms/alarm-flow';
import type { ChannelWay, DeliveryStatus, DeliveryWay, MailSecurity } from '@shared/alarms/deliveries';
import type { Language } from '@shared/core/i18n/languages';
import type { Defaulted, Editable, Identified } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    /** One episode of one condition. It outlives the records that it names, so its ids are not foreign keys. */
    alarm: Identified & {
      kind: AlarmKind;
      /** Tells the objects of one kind apart. */
      subject: string;
      /** The object's name at the time. Empty where it is the whole factory. */
      objectName: string;
      /** As JSON, what the kind's sentence is filled in with. */
      facts: string;
      orgId: number;
      /** Further organizations whose recipients hear of it: ids joined by commas. */
      alsoForOrgs: Defaulted<string>;
      /** Users who hear of it through every channel that is on, without being recipients: ids joined by commas. */
      alsoForUsers: Defaulted<string>;
      /** Of the messages to those users. */
      language: Language | null;
      /** The holder, returner or occupant. */
      ownerId: number | null;
      cabinetId: number | null;
      slotId: number | null;
      productId: number | null;
      status: Defaulted<AlarmStatus>;
      confirmStatus: Defaulted<ConfirmStatus>;
      raisedAt: number;
      /** Null while the condition lasts, even if someone has handled the alarm. */
      endedAt: number | null;
      /** When it stopped being pending, either way. */
      handledAt: number | null;
      handlerName: Defaulted<string>;
      result: Defaulted<string>;
      confirmedAt: number | null;
      confirmerName: Defaulted<string>;
      /** Its deliveries have been queued. */
      announced: Defaulted<number>;
    };
    recipient: Editable & {
      notifier: string;
      phone: string;
      email: string;
      userId: number | null;
      /** Hears of this organization and those below it. */
      orgId: number;
      /** Both are codes joined by commas. */
      kinds: string;
      ways: string;
      language: Language;
      enabled: number;
    };
    channel: Editable & {
      way: ChannelWay;
      enabled: Defaulted<number>;
      host: Defaulted<string>;
      port: Defaulted<number>;
      security: Defaulted<MailSecurity>;
      account: Defaulted<string>;
      sender: Defaulted<string>;
      webhook: Defaulted<string>;
      /** The mail account's password, or the webhook's signing secret. */
      secret: Defaulted<string>;
    };
    /** The outbox, the delivery log and each user's bell. */
    delivery: Identified & {
      /** Null for a test. */
      alarmId: number | null;
      /** How many more alarms of the same kind this one message stands for. */
      otherAlarms: Defaulted<number>;
      recipientId: number | null;
      notifier: string;
      way: DeliveryWay;
      /** An e-mail address, a phone number or a user name. */
      address: string;
      /** Set for a message to an account, and for one to a user who is no recipient. */
      userId: number | null;
      orgId: number;
      status: DeliveryStatus;
      attempts: Defaulted<number>;
      /** When to try next, or to stop waiting for the try that is under way. Null once it is sent or has failed. */
      nextAt: number | null;
      triedAt: number | null;
      sentAt: number | null;
      readAt: number | null;
      /** Why the last try failed: a message's key and parameters, as JSON. */
      cause: Defaulted<string>;
      at: number;
    };
  }
}
