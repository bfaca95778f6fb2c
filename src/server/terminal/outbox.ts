// What became of each report that a terminal sent. An idempotency key would not do: it is forgotten after a week, and a
// phone may lie in a locker for longer.
import type { Parsed } from '@shared/core/api/route';
import type { Message } from '@shared/core/i18n/messages';
import { day, formatTime } from '@shared/core/time';
import { reporting } from '@shared/production/reporting';
import { terminalOutbox } from '@shared/terminal/outbox';
import { endAlarm, raiseAlarm, restateAlarm } from '@server/alarms/episodes';
import { causeOf } from '@server/alarms/wording';
import type { Reading, Work } from '@server/core/context';
import { lockRow } from '@server/core/db/rows';
import type { Defaulted, Identified, Row } from '@server/core/db/schema';
import { read, write } from '@server/core/endpoint';
import { parseInput } from '@server/core/http/parse';
import { found, Refusal } from '@server/core/refusal';
import { reportOutput } from '@server/production/output/reporting';
import { requireMayCall } from '@server/system/access/actors';
import { companyOf, routeScope } from '@server/system/access/data-scope';

declare module '@server/core/db/schema' {
  interface Tables {
    terminalReport: Identified & {
      authorId: number;
      key: string;
      /** `arrived` lasts only until its transaction ends. */
      status: 'arrived' | 'booked' | 'refused' | 'discarded';
      lotCode: string | null;
      /** The rest is for one that was refused. `form` and `cause` are JSON. */
      label: Defaulted<string>;
      form: Defaulted<string>;
      cause: Defaulted<string>;
      startAt: number | null;
      madeAt: number | null;
    };
  }
}

declare module '@server/system/alarms' {
  interface AlarmFacts {
    reportRefused: { author: string; since: number; good: number; scrap: number; cause: Message };
  }
}

type Sending = Parsed<typeof terminalOutbox.send>;
type Entry = Row<'terminalReport'>;
type Form = Sending['report'];

interface Report {
  label: string;
  form: Form;
  startAt: number;
  madeAt: number;
}

const ownEntries = ({ db, actor }: Reading) =>
  db.selectFrom('terminalReport').selectAll().where('authorId', '=', actor.id);

/** A repeat that arrives at the same moment waits here for the first one's commit. */
async function lockEntry(work: Work, key: string) {
  await work.tx
    .insertInto('terminalReport')
    .values({ authorId: work.actor.id, key, status: 'arrived' })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const { id } = await ownEntries(work).where('key', '=', key).executeTakeFirstOrThrow();
  return lockRow(work.tx, 'terminalReport', id);
}

const isSettled = ({ status }: Entry) => status === 'booked' || status === 'discarded';

async function settle(work: Work, entry: Entry, outcome: Pick<Entry, 'status' | 'lotCode'>) {
  await work.tx.updateTable('terminalReport').set(outcome).where('id', '=', entry.id).execute();
  if (entry.status === 'refused') await endAlarm(work, 'reportRefused', entry.id);
}

const reportOf = ({ label, form, startAt, madeAt }: Entry): Report => ({
  label,
  form: JSON.parse(form) as Form,
  startAt: found(startAt ?? undefined),
  madeAt: found(madeAt ?? undefined),
});

/**
 * A terminal's clock may be wrong by any amount, and may be set while a report waits. Its reckoning of our time is
 * right unless it was set before the report, and the report's age is right unless it was set afterwards.
 */
function timeMade({ now }: Work, { kept, age, clock }: Sending) {
  const guesses = kept && clock ? [clock.made, now - age] : [now - age];
  const made = guesses.find((time) => time >= Math.max(clock?.heard ?? 0, 0) && time <= now) ?? now;
  return made - (made % 1000);
}

/** Without a network, a terminal cannot know where its last report ended. */
async function startOfWork({ tx, actor }: Work, { form, startAt, madeAt }: Report) {
  const { last } = await tx
    .selectFrom('outputReport')
    .select(({ fn }) => fn.max<number | null>('endAt').as('last'))
    .where((eb) => eb.and({ planId: form.planId, operatorId: actor.id }))
    .where('voidedAt', 'is', null)
    .where('endAt', '<=', madeAt)
    .executeTakeFirstOrThrow();
  return Math.min(Math.max(startAt, last ?? 0, madeAt - day), madeAt);
}

/** By the rights and the rules of any other report. */
async function book(work: Work, entry: Entry, report: Report) {
  requireMayCall(work.actor, reporting.report);
  const scope = await routeScope(work.tx, work.actor, reporting.report);
  const made = formatTime(report.madeAt, work.settings.timeZone);
  const form = parseInput(reporting.report, { ...report.form, startAt: made, endAt: made }, work);
  const times = { startAt: await startOfWork(work, report), endAt: report.madeAt };
  const { lotCode } = await reportOutput({ ...work, scope }, { ...form, ...times });
  await settle(work, entry, { status: 'booked', lotCode });
  return { lotCode };
}

async function recordRefusal(work: Work, key: string, report: Report, cause: Message) {
  const { tx, actor } = work;
  const entry = await lockEntry(work, key);
  if (isSettled(entry)) return;
  await tx
    .updateTable('terminalReport')
    .set({ ...report, status: 'refused', form: JSON.stringify(report.form), cause: JSON.stringify(cause) })
    .where('id', '=', entry.id)
    .execute();
  const { good, scrap } = report.form;
  await (entry.status === 'refused' ? restateAlarm : raiseAlarm)(work, {
    kind: 'reportRefused',
    subject: entry.id,
    objectName: report.label,
    orgId: actor.orgId ?? (await companyOf(tx)),
    ownerId: actor.id,
    alsoForUsers: String(actor.id),
    language: work.language,
    facts: { author: actor.name, since: report.madeAt, good, scrap, cause },
  });
}

async function bookOrRecord(work: Work, entry: Entry, report: Report) {
  try {
    return await book(work, entry, report);
  } catch (error) {
    if (!(error instanceof Refusal) || error.details.code === 500) throw error;
    const cause = { key: error.key, params: error.params };
    throw new Refusal(error.key, error.params, {
      ...error.details,
      data: { recorded: true },
      afterRollback: (next) => recordRefusal(next, entry.key, report, cause),
    });
  }
}

async function send(work: Work, sending: Sending) {
  const { key, authorId, label, kept, startAt, report: form } = sending;
  if (authorId !== work.actor.id) throw new Refusal('keptReport.error.notYours');
  const entry = await lockEntry(work, key);
  if (isSettled(entry)) return entry;
  if (entry.status === 'refused') return bookOrRecord(work, entry, reportOf(entry));
  const report = { label, form, startAt, madeAt: sending.endAt ?? timeMade(work, sending) };
  return (kept ? bookOrRecord : book)(work, entry, report);
}

async function correct(work: Work, { key, ...pieces }: Parsed<typeof terminalOutbox.correct>) {
  const entry = await lockEntry(work, key);
  if (entry.status !== 'refused')
    throw new Refusal(`keptReport.error.${entry.status === 'booked' ? 'booked' : 'gone'}`);
  const report = reportOf(entry);
  return book(work, entry, { ...report, form: { ...report.form, ...pieces } });
}

async function discard(work: Work, { key }: Parsed<typeof terminalOutbox.discard>) {
  const entry = await lockEntry(work, key);
  if (entry.status === 'booked') throw new Refusal('keptReport.error.booked');
  await settle(work, entry, { status: 'discarded', lotCode: null });
}

async function refused(reading: Reading) {
  const entries = await ownEntries(reading).where('status', '=', 'refused').orderBy('madeAt').orderBy('id').execute();
  const reports = entries.map((entry) => {
    const { form, label, madeAt } = reportOf(entry);
    return { ...form, key: entry.key, label, madeAt, cause: causeOf(reading.t, entry.cause) };
  });
  return { now: reading.now, timeZone: reading.settings.timeZone, reports };
}

export const outboxEndpoints = [
  write(terminalOutbox.send, send),
  read(terminalOutbox.refused, refused),
  write(terminalOutbox.correct, correct),
  write(terminalOutbox.discard, discard),
];
