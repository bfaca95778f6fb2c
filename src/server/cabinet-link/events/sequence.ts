// Each of a cabinet's events is stored exactly once, in its turn: its stream's position advances in the same transaction.
import {
  cabinetEvent,
  envelope as envelopeSchema,
  type CabinetEvent,
  type Envelope,
} from '@shared/cabinet-link/protocol';
import type { Message } from '@shared/core/i18n/messages';
import { withoutBadgeCodes } from '@shared/system/badges';
import { WrongClock } from '@server/core/clock-guard';
import type { Services, Work } from '@server/core/context';
import { databaseFailure } from '@server/core/db/failures';
import type { Db } from '@server/core/db/schema';
import { toRefusal } from '@server/core/http/to-refusal';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { cabinetActor, endLinkAlarms, type Sender } from '../cabinets/linked';
import { malformed } from '../cabinets/parse';
import { applyEvent } from './apply';
import { retryAfterTake } from './discrepancies';
import { describeEvent, keepDiscrepancy, writeEntry, type Entry } from './journal';

export interface Arrival {
  envelope: Envelope;
  /** The server's uptime, since its clock may be set right before the event is booked. */
  receivedAt: number;
}

export interface Position {
  seq: number;
  occurredAt: number;
}

/** An event this young is booked as of now, so that it cannot fall before something that it followed. */
const justNow = 5000;

const positionOf = (db: Db, cabinetId: number, stream: string) =>
  db
    .selectFrom('cabinetStream')
    .select(['seq', 'occurredAt'])
    .where((eb) => eb.and({ cabinetId, stream }))
    .execute();

const advance = (db: Db, cabinetId: number, stream: string, from: number, seq: number, occurredAt: number) =>
  db
    .updateTable('cabinetStream')
    .set({ seq, occurredAt })
    .where((eb) => eb.and({ cabinetId, stream, seq: from }))
    .returning('seq')
    .execute();

const payloadsAt = (db: Db, cabinetId: number, stream: string, seq: number) =>
  db
    .selectFrom('cabinetEvent')
    .select(['type', 'payload'])
    .where((eb) => eb.and({ cabinetId, stream, seq }))
    .execute();

/** The event itself, the same however often it is sent. */
function read({ envelope }: Arrival): { payload: string; event?: CabinetEvent; unreadable?: Message } {
  const parsed = cabinetEvent.safeParse(envelope);
  if (parsed.success) return { event: parsed.data, payload: JSON.stringify(parsed.data) };
  const own = Object.entries(envelope).filter(([name]) => !Object.hasOwn(envelopeSchema.shape, name));
  return { unreadable: malformed(parsed.error), payload: JSON.stringify(Object.fromEntries(own)) };
}

/** Only the event's age is taken from the cabinet's clock, which may be set wrong. None comes before the last one. */
function timeOf(
  { envelope }: Arrival,
  event: CabinetEvent | undefined,
  notBefore: number,
  now: number,
  waited: number,
) {
  const receivedAt = now - Math.round(waited);
  const age = event ? Math.max((envelope.sentAt ?? receivedAt) - event.at, 0) : 0;
  const isLate = age + waited > justNow;
  return { occurredAt: isLate ? Math.min(Math.max(receivedAt - age, notBefore), now) : now, isLate };
}

/** One stream of one cabinet. */
export function sequenceOf(services: Services, cabinet: Sender, stream: string) {
  const db = services.database.reader;
  const actor = cabinetActor(cabinet);
  const act = <T>(action: (work: Work) => Promise<T>) => transact(services, { actor }, action);

  async function position(): Promise<Position> {
    const [known] = await positionOf(db, cabinet.id, stream);
    if (known) return known;
    await transact(services, { actor, anyClock: true }, async (work) => {
      const row = work.tx.insertInto('cabinetStream').values({ cabinetId: cabinet.id, stream });
      await row.onConflict((conflict) => conflict.doNothing()).execute();
      await endLinkAlarms(work, cabinet.id, 'cabinetFault');
    });
    return position();
  }

  /** False if another server, which consumed the broker a moment ago, has stored it meanwhile. */
  const step = async ({ tx }: Work, from: Position, to: Position) =>
    (await advance(tx, cabinet.id, stream, from.seq, to.seq, to.occurredAt)).length > 0;

  async function entryOf(work: Work, arrival: Arrival, notBefore: number) {
    const { now } = work;
    const { event, payload, unreadable } = read(arrival);
    const { occurredAt, isLate } = timeOf(arrival, event, notBefore, now, services.uptime() - arrival.receivedAt);
    const about = event ? await describeEvent(work, cabinet, event) : { type: 'unreadable' as const };
    const entry: Entry = { ...about, stream, seq: arrival.envelope.seq, payload, occurredAt };
    return { entry, event, unreadable, isLate };
  }

  type Timed = Awaited<ReturnType<typeof entryOf>>;

  /** The event takes its time from the transaction, which is never before an earlier booking. */
  const storeBy = (from: Position, arrival: Arrival, action: (work: Work, timed: Timed) => Promise<unknown>) =>
    act(async (work) => {
      const timed = await entryOf(work, arrival, from.occurredAt);
      const to = { seq: from.seq + 1, occurredAt: timed.event ? timed.entry.occurredAt : from.occurredAt };
      if (await step(work, from, to)) await action(work, timed);
      return { ...timed, to };
    });

  /** A wrong clock, or a failure of the database, is thrown: the event is then not stored, and the cabinet sends it again. */
  async function store(from: Position, arrival: Arrival): Promise<Position> {
    let stored;
    try {
      stored = await storeBy(from, arrival, async (work, { entry, event, unreadable, isLate }) => {
        if (!event) throw new Refusal('cabinetEvent.error.malformed', unreadable?.params);
        const status = await applyEvent(work, cabinet, event, isLate ? entry.occurredAt : null);
        await writeEntry(work, cabinet, entry, status);
      });
    } catch (error) {
      const { key, params, details } = toRefusal(error);
      if (error instanceof WrongClock || (details.code === 500 && databaseFailure(error))) throw error;
      if (details.code === 500) services.log.error({ err: error, cabinet: cabinet.name }, 'an event failed');
      return (await storeBy(from, arrival, (work, { entry }) => keepDiscrepancy(work, cabinet, entry, { key, params })))
        .to;
    }
    const { entry, isLate, to } = stored;
    if (isLate && entry.type === 'take' && entry.userId) await retryAfterTake(services, entry.userId, entry.occurredAt);
    return to;
  }

  /** The cabinet no longer has the events before `first`: it lost them, or this database is an older backup. */
  async function skipTo(from: Position, first: number): Promise<Position> {
    const to = { ...from, seq: first - 1 };
    const cause = { key: 'cabinetEvent.error.gap', params: { from: from.seq + 1, to: to.seq } } as const;
    await act(async (work) => {
      const entry = { type: 'gap', stream, seq: from.seq + 1, occurredAt: work.now } as const;
      if (await step(work, from, to)) await keepDiscrepancy(work, cabinet, entry, cause);
    });
    return to;
  }

  /** Another event under a number that is taken means that the cabinet has started over without a new stream. */
  async function checkRepeat(arrival: Arrival) {
    const { seq } = arrival.envelope;
    const payload = withoutBadgeCodes(read(arrival).payload);
    if ((await payloadsAt(db, cabinet.id, stream, seq)).some((known) => known.payload === payload)) return;
    await act(async (work) =>
      keepDiscrepancy(work, cabinet, (await entryOf(work, arrival, 0)).entry, {
        key: 'cabinetEvent.error.numberUsed',
        params: { seq },
      }),
    );
  }

  return { position, store, skipTo, checkRepeat };
}
