// Handles one cabinet's messages. Nothing in memory here has been acknowledged, so losing it loses nothing.
import {
  asked,
  envelope,
  eventWindow,
  presence,
  request,
  type Down,
  type DownKind,
} from '@shared/cabinet-link/protocol';
import { defaultLanguage, type Language } from '@shared/core/i18n/languages';
import { minute } from '@shared/core/time';
import { WrongClock } from '@server/core/clock-guard';
import type { Services } from '@server/core/context';
import { toRefusal } from '@server/core/http/to-refusal';
import { Refusal } from '@server/core/refusal';
import { transact } from '@server/core/transact';
import { translators } from '@server/core/translate';
import { cabinetActor, type findLinked } from './cabinets/linked';
import { parsed, readJson } from './cabinets/parse';
import { writeEntry } from './events/journal';
import { sequenceOf, type Arrival } from './events/sequence';
import { layoutOf } from './layout';
import { markOffline, noteContact } from './presence';
import { answer } from './requests';

type Linked = NonNullable<Awaited<ReturnType<typeof findLinked>>>;

export interface Received {
  kind: string;
  /** Or why it was not even read. */
  payload: Uint8Array | Refusal;
  /** An old message that the broker had kept. */
  retained: boolean;
  /** The server's uptime. */
  at: number;
}

export type Say = <Kind extends DownKind>(kind: Kind, message: Down[Kind]) => void;

const refusalsLoggedPerMinute = 10;
const repliesKept = 20;

/** They are left out of what the log keeps of a malformed request. */
const scansAndPins = /("(?:scan|pin)"\s*:\s*"?)[^",}]*/g;

const worded = ({ key, params }: Refusal, language: Language) => ({
  error: key,
  message: translators[language](key, params),
});

export function conversation(services: Services, say: Say) {
  const { database, log, uptime } = services;
  /** Events that came ahead of their turn, of the stream last heard of. */
  let early = { stream: '', events: new Map<number, Arrival>() };
  const replies = new Map<string, { question: string; reply: Down['reply']; at: number }>();
  let refusals = { since: 0, count: 0 };
  let layoutHeld: string | null | undefined;

  async function sendLayout(cabinetId: number) {
    const layout = await layoutOf(database.reader, cabinetId);
    if (layout.revision !== layoutHeld) say('layout', layout);
    layoutHeld = layout.revision;
  }

  async function onPresence(cabinet: Linked, message: unknown) {
    const { online, layout } = parsed(presence, message);
    if (!online) return markOffline(services, [cabinet.id]);
    await noteContact(services, cabinet);
    layoutHeld = layout;
    await sendLayout(cabinet.id);
  }

  async function onEvent(cabinet: Linked, arrival: Arrival) {
    const { stream, seq } = arrival.envelope;
    const first = Math.min(arrival.envelope.first ?? 1, seq);
    if (early.stream !== stream) early = { stream, events: new Map() };
    const sequence = sequenceOf(services, cabinet, stream);

    let position = await sequence.position();
    try {
      if (first > position.seq + 1) position = await sequence.skipTo(position, first);
      if (seq <= position.seq) await sequence.checkRepeat(arrival);
      else if (seq <= position.seq + eventWindow && !early.events.has(seq)) early.events.set(seq, arrival);

      for (let next; (next = early.events.get(position.seq + 1));) position = await sequence.store(position, next);
    } catch (error) {
      // The cabinet keeps what is not acknowledged, and sends it again.
      if (!(error instanceof WrongClock)) throw error;
    }
    for (const waiting of early.events.keys()) if (waiting <= position.seq) early.events.delete(waiting);
    say('stored', { stream, seq: position.seq });
  }

  /** A request that the broker delivers twice gets the first reply again, since a personal code works only once. */
  async function onRequest(cabinet: Linked, message: unknown) {
    const { id, language } = parsed(asked, message);
    const question = JSON.stringify(message);
    const earlier = replies.get(id);
    if (earlier?.question === question && uptime() - earlier.at < minute) return say('reply', earlier.reply);
    try {
      const reply = {
        id,
        ok: true as const,
        ...(await answer(services, cabinet, parsed(request, message), language ?? defaultLanguage)),
      };
      replies.delete(id);
      replies.set(id, { question, reply, at: uptime() });
      for (const old of [...replies.keys()].slice(0, -repliesKept)) replies.delete(old);
      say('reply', reply);
    } catch (error) {
      const refusal = toRefusal(error);
      say('reply', { id, ok: false, ...worded(refusal, language ?? defaultLanguage) });
      if (refusal !== error || refusal.key === 'cabinetEvent.error.malformed') throw error;
    }
  }

  async function refuse(cabinet: Linked, { kind, payload }: Received, refusal: Refusal) {
    const why = worded(refusal, 'en');
    say('refused', { kind: kind.slice(0, 40), ...why });
    if (uptime() - refusals.since > minute) refusals = { since: uptime(), count: 0 };
    if ((refusals.count += 1) > refusalsLoggedPerMinute) return;
    log.warn({ cabinet: cabinet.serialNumber, cause: why.message }, "a cabinet's message was refused");
    const start =
      payload instanceof Refusal
        ? ''
        : Buffer.from(payload.subarray(0, 500)).toString().replaceAll('\0', '�').replace(scansAndPins, '$1…');
    await transact(services, { actor: cabinetActor(cabinet) }, (work) =>
      writeEntry(work, cabinet, { type: 'unreadable', payload: start, occurredAt: work.now }, 'refused', refusal),
    );
  }

  async function understand(cabinet: Linked, { kind, payload, retained, at }: Received) {
    if (payload instanceof Refusal) throw payload;
    if (kind === 'presence') return onPresence(cabinet, readJson(payload));
    if (retained) return;
    if (kind !== 'event' && kind !== 'request')
      throw new Refusal('cabinetEvent.error.unknownTopic', { kind: kind.slice(0, 40).replace(/[^\w.-]/g, '?') });
    const message = readJson(payload);
    await noteContact(services, cabinet);
    if (kind === 'request') return onRequest(cabinet, message);
    return onEvent(cabinet, { envelope: parsed(envelope, message), receivedAt: at });
  }

  const hear = (cabinet: Linked, received: Received) =>
    understand(cabinet, received).catch((error: unknown) => {
      if (error instanceof Refusal) return refuse(cabinet, received, error);
      throw error;
    });

  return { hear, sendLayout };
}
