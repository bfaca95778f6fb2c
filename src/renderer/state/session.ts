import { create } from 'zustand';
import type { RevocationCause } from '@shared/system/session';
import { host } from '../host/current';

interface SessionState {
  token: string | null;
  /** The server no longer accepts the token. Polling pauses, and what was typed stays. */
  expired: boolean;
  /** After an expiry, the user has asked for the form that signs them in again. */
  signingIn: boolean;
  /** The token that the same user got in place of an expired one, and the one that they began with. */
  renewal: { token: string; first: string | null } | null;
  /** Why the console was closed, for the sign-in page to say. */
  revoked: RevocationCause | null;
  /** The server cannot be reached, or has stopped answering. */
  offline: boolean;
  /** The page is a wall screen or a self-service counter, and `token` is whatever that is using. */
  unattended: boolean;
  /** Meanwhile, the token of whoever is signed in at the console. */
  userToken: string | null;
}

export const useSession = create<SessionState>(() => ({
  token: null,
  expired: false,
  signingIn: false,
  renewal: null,
  revoked: null,
  offline: false,
  unattended: false,
  userToken: null,
}));

/** Stays the same while one user carries on, through any expiries. What they have loaded and opened lasts as long. */
export const sittingOf = ({ token, renewal }: SessionState) => (token === renewal?.token ? renewal.first : token);

/** Forgets the token on this computer, without asking the server. */
export async function dropToken() {
  useSession.setState({ token: null, expired: false, signingIn: false });
  await host.saveToken(null);
}

/** Calls `end` when the user at the console leaves or gives way to another. Returns the way to stop watching. */
export const onSittingEnd = (end: () => void) =>
  useSession.subscribe((now, before) => sittingOf(now) !== sittingOf(before) && end());
