// Version 1 of the cabinet protocol, as docs/cabinet-protocol.md describes it. Unknown fields are ignored.
import * as z from 'zod';
import { anyText, maxQuantity, quantity, rowId, text, whole } from '../core/api/values';
import { languages } from '../core/i18n/languages';
import { toolCode } from '../stock/piles';
import type { SlotPurpose, SlotSide } from '../stock/slots';
import { returnReasons, toolConditions } from '../stock/tool-flow';
import { wears } from '../stock/wear';

const upKinds = ['presence', 'event', 'request'] as const;
export const downKinds = ['layout', 'open', 'stored', 'reply', 'refused'] as const;
export type UpKind = (typeof upKinds)[number];
export type DownKind = (typeof downKinds)[number];

export const upTopic = (serial: string, kind: UpKind | '+') => `toolcrib/v1/${serial}/up/${kind}`;
export const downTopic = (serial: string, kind: DownKind | '+' | '#') => `toolcrib/v1/${serial}/down/${kind}`;

export function readUpTopic(topic: string) {
  const [, serial, kind] = /^toolcrib\/v1\/([\w.-]{1,40})\/up\/([^/]*)$/.exec(topic) ?? [];
  return serial === undefined || kind === undefined ? undefined : { serial, kind };
}

export const maxMessageBytes = 32 * 1024;
/** How many events a cabinet may have sent without having heard that they are stored. */
export const eventWindow = 100;
export const heartbeatInterval = 60_000;
/** Two and a half heartbeats. */
export const longestSilence = 150_000;
/** A door must not spring open long after someone asked for it. */
export const openingLifetime = 30_000;

/** Up to the year 2286, so that no sum or difference of two leaves the range of a date. */
const unixTime = z.number().min(0).max(9_999_999_999_999).transform(Math.floor);
const sequenceNumber = rowId;
const word = z.string().regex(/^[\w.-]{1,40}$/);
const codes = z.array(toolCode).max(maxQuantity).nullish();
const badge = text(100);

export const presence = z.object({ online: z.boolean(), layout: anyText(64).nullish() });

/** What places an event in its cabinet's sequence. */
export const envelope = z.looseObject({
  stream: word,
  seq: sequenceNumber,
  /** The oldest event that the cabinet still has. */
  first: sequenceNumber.nullish().catch(undefined),
  sentAt: unixTime.nullish().catch(undefined),
});
export type Envelope = z.output<typeof envelope>;

const atSlot = {
  at: unixTime,
  slot: rowId,
  /** 0 only reports an opening at which nothing moved. */
  quantity: whole(0, maxQuantity),
  person: rowId.nullish(),
  badge: badge.nullish(),
  product: rowId.nullish(),
  codes,
  opening: rowId.nullish(),
  order: rowId.nullish(),
};

export const cabinetEvent = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('take'),
    ...atSlot,
    condition: toolConditions.schema.nullish(),
    machine: text(50).nullish(),
    replacesBroken: z.boolean().nullish(),
  }),
  z.object({
    type: z.literal('return'),
    ...atSlot,
    reason: returnReasons.schema.nullish(),
    wear: wears.schema.nullish(),
  }),
  z.object({ type: z.literal('park'), ...atSlot, storage: z.enum(['personal', 'public']).nullish() }),
  z.object({ type: z.literal('load'), ...atSlot, storeroom: rowId.nullish(), batch: anyText(50).nullish() }),
  z.object({
    type: z.literal('fault'),
    at: unixTime,
    code: word,
    active: z.boolean(),
    slot: rowId.nullish(),
    text: anyText(200).nullish(),
  }),
  z.object({
    type: z.literal('runTime'),
    at: unixTime,
    machine: text(50),
    seconds: whole(1, 7 * 86_400),
    product: rowId.nullish(),
    codes,
  }),
]);
export type CabinetEvent = z.output<typeof cabinetEvent>;
export type EventOf<Type extends CabinetEvent['type']> = Extract<CabinetEvent, { type: Type }>;
export type SlotEvent = EventOf<'take' | 'return' | 'park' | 'load'>;

export const asked = z.object({ id: word, language: z.enum(languages).nullish() });

export const request = z.discriminatedUnion('type', [
  z.object({ type: z.literal('identify'), scan: text(200) }),
  z.object({
    type: z.literal('authorizeTake'),
    person: rowId,
    slot: rowId,
    quantity,
    product: rowId.nullish(),
    codes,
    /** A foreman's word, for a take that a limit stops. */
    override: z.object({ scan: text(200), pin: anyText(200).nullish(), reason: anyText(200).nullish() }).nullish(),
  }),
  z.object({ type: z.literal('startOrder'), person: rowId, scan: text(100) }),
  z.object({ type: z.literal('finishOrder'), person: rowId, order: rowId }),
  z.object({ type: z.literal('stock') }),
]);
export type Request = z.output<typeof request>;

export interface LayoutSlot {
  id: number;
  position: string;
  side: SlotSide;
  bank: number;
  x: number;
  y: number;
  purpose: SlotPurpose;
  enabled: boolean;
  maxQty: number;
  threshold: number;
  occupant: number | null;
  product: { id: number; name: string; specification: string; marked: boolean; consumable: boolean } | null;
}

export interface Layout {
  revision: string;
  /** The main cabinet first, then its auxiliary ones. */
  cabinets: { serial: string; name: string; enabled: boolean; takeLimit: number; slots: LayoutSlot[] }[];
  storerooms: { id: number; name: string }[];
}

export interface SlotStock {
  slot: number;
  onHand: number;
  /** Those on hand that are reported missing, and cannot be taken. */
  frozen: number;
  held: number;
  room: number;
  planned: number;
  blocked: boolean;
}

export interface Opening {
  opening: number;
  slot: number;
  person: { id: number; name: string };
  /** What the console has booked: tools into the slot, or, if negative, out of it. 0 is nothing. */
  change: number;
  /** The event that confirms the booking. */
  report: SlotEvent['type'] | null;
  expiresAt: number;
}

interface Refused {
  error: string;
  message: string;
}

export interface Down {
  layout: Layout;
  open: Opening;
  stored: { stream: string; seq: number };
  reply: { id: string } & (({ ok: true } & Record<string, unknown>) | ({ ok: false } & Refused));
  refused: Refused & { kind: string };
}
