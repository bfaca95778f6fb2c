import { create } from 'zustand';
import { host } from '../host/current';

interface SessionState {
  token: string | null;
  /** The server no longer accepts the token. Polling pauses, and what was typed stays. */
  expired: boolean;
  /** The server cannot be reached, or has stopped answering. */
  offline: boolean;
}

export const useSession = create<SessionState>(() => ({ token: null, expired: false, offline: false }));

/** Forgets the token on this computer, without asking the server. */
export async function dropToken() {
  useSession.setState({ token: null, expired: false });
  await host.saveToken(null);
}
