import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Received } from '@shared/core/api/route';
import { holds, type Permission } from '@shared/core/permissions';
import type { session } from '@shared/system/session';

type Account = Received<typeof session.info>;

interface Session {
  signedIn: { token: string; account: Account } | null;
  /** Why the last session ended, for the sign-in screen to say. */
  notice: string | null;
}

/** It is stored, since a phone closes a page that is out of sight, and may open it again with no network. */
export const useSession = create<Session>()(
  persist((): Session => ({ signedIn: null, notice: null }), { name: 'terminal-session' }),
);

/** Whether the last call went unanswered. */
export const useNetwork = create(() => ({ offline: false }));

export const endSession = (notice: string | null = null) => useSession.setState({ signedIn: null, notice });

/** Undefined on the sign-in screen. */
export const useAccount = () => useSession((state) => state.signedIn?.account);

export function useCan() {
  const held = useAccount()?.permissions ?? [];
  return (anyOf: Permission | readonly Permission[]) => [anyOf].flat().some((permission) => holds(held, permission));
}
