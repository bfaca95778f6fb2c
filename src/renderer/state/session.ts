import { create } from 'zustand';
import { host } from '../host/current';

interface SessionState {
  token: string | null;
  /** The server no longer accepts the token. Polling pauses, and what was typed stays. */
  expired: boolean;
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
  offline: false,
  unattended: false,
  userToken: null,
}));

/** Forgets the token on this computer, without asking the server. */
export async function dropToken() {
  useSession.setState({ token: null, expired: false });
  await host.saveToken(null);
}
