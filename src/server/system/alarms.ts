// How modules declare their alarms. It lies below the alarms module, since the system has alarms of its own.
import type { MessageParams } from '@shared/core/i18n/messages';
import type { Permission } from '@shared/core/permissions';
import type { Services, Work } from '@server/core/context';
import type { Db } from '@server/core/db/schema';
import { hooksOf } from '@server/core/module';

/** Text, or a message that is worded in the reader's language. */
export type Words = MessageParams[string];

/**
 * For each kind of alarm, what its sentence needs beside the object's name. `since` is an instant. A module adds its
 * kinds in its `module.ts`, with `declare module`.
 */
export interface AlarmFacts {}

/** Raises and ends the alarms that no action announces. Each `step` is one transaction. */
export type AlarmReview = (
  services: Services,
  step: (action: (work: Work) => Promise<void>) => Promise<void>,
) => Promise<void>;

/** Records that become an alarm at a set time, which cannot wait for the hourly review. Several servers may `raise` one. */
export interface AlarmDeadline {
  overdue: (db: Db, now: number) => Promise<number[]>;
  raise: (work: Work, id: number) => Promise<void>;
}

type Holding<Kind extends keyof AlarmFacts> = readonly { subject?: string; facts: AlarmFacts[Kind] }[];

declare module '@server/core/module' {
  interface Module {
    /** They run every hour. */
    alarmReviews?: readonly AlarmReview[];
    /** They are looked at every few seconds. */
    alarmDeadlines?: readonly AlarmDeadline[];
    /** Kinds that wait for a decision. Whoever has its permission hears in the bell, also without being a recipient. */
    alarmDeciders?: Partial<Record<keyof AlarmFacts, Permission>>;
  }
  interface Hooks {
    setAlarms: <Kind extends keyof AlarmFacts>(work: Work, kind: Kind, holding: Holding<Kind>) => Promise<void>;
  }
}

/** Raises an alarm for each of the conditions that hold now, and ends the others of this kind. */
export async function setAlarms<Kind extends keyof AlarmFacts>(work: Work, kind: Kind, holding: Holding<Kind>) {
  for (const hook of hooksOf(work, 'setAlarms')) await hook(work, kind, holding);
}
