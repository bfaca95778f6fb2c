// What the desktop app keeps about the computer that it runs on.
import * as z from 'zod';
import type { TlsPart } from '../../core/certificates';
import type { Message } from '../../core/i18n/messages';

/** The windows that fill a monitor and stay open with nobody there: the wall screen and the self-service counter. */
export const lockedRoles = ['kiosk', 'counter'] as const;
export type LockedRole = (typeof lockedRoles)[number];

/** `waiting` is open, but for a monitor that is not attached. */
export type LockedStatus = 'closed' | 'showing' | 'waiting';

/** The window that opens when the computer starts. */
export const startups = ['nothing', ...lockedRoles] as const;
export type Startup = (typeof startups)[number];

export const zoomSteps = [67, 75, 80, 90, 100, 110, 125, 150] as const;
export type Zoom = (typeof zoomSteps)[number];

export const sharingForm = z.object({
  on: z.boolean(),
  port: z.int().min(1).max(65_535),
  /** Uses the chosen files, and not the server's own certificate. */
  tls: z.boolean(),
  /** Serves the wall and its pairing without encryption too. */
  plainWall: z.boolean().default(false),
});
type SharingForm = z.output<typeof sharingForm>;

export interface SharingState extends SharingForm, Record<TlsPart, string | null> {
  /** What to type on another computer. Null while nothing is shared, and empty if this PC has no network. */
  addresses: string[] | null;
  /** Of the server's own authority, while that is in use. */
  fingerprint: string | null;
  /** The latest other computer to connect. Until one has, a firewall may be in the way. */
  visitor: string | null;
  /** Why nothing is shared although it is on. */
  failure: Message | null;
  /** Why the present user cannot change it. */
  refusal: Message | null;
}

export interface MonitorName {
  id: number;
  label: string;
  width: number;
  height: number;
}

export interface ThisPc {
  monitors: MonitorName[];
  /** A null monitor leaves the choice to the app. A chosen one that is unplugged is not among `monitors`. */
  locked: Record<LockedRole, { status: LockedStatus; monitor: MonitorName | null }>;
  startup: Startup;
  sharing: SharingState;
  zoom: Zoom;
}

/** Opens the console with these settings showing. */
export const thisPcHash = '#this-pc';
export const thisPcPath = `/connect${thisPcHash}`;
