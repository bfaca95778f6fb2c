import { useEffect } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Received } from '@shared/core/api/route';
import { call } from './call';
import { routes } from './routes';
import { endSession } from './session';

export type Tablet = NonNullable<Received<typeof routes.tablet>> & { token: string };

/** Null on someone's own phone. The token signs people in by their badges, and opens nothing else. */
export const useTablet = create<{ tablet: Tablet | null }>()(
  persist((): { tablet: Tablet | null } => ({ tablet: null }), { name: 'terminal-tablet' }),
);

const pollInterval = 15_000;

/** Follows what the console changes about this tablet, and forgets the pairing once it is revoked. */
export function usePairingWatch() {
  const token = useTablet((state) => state.tablet?.token);
  useEffect(() => {
    if (!token) return undefined;
    const ask = () =>
      void call(routes.tablet, {}, { token }).then((self) => {
        useTablet.setState({ tablet: self && { ...self, token } });
        if (!self) endSession();
      }, console.warn);
    ask();
    const timer = setInterval(ask, pollInterval);
    return () => clearInterval(timer);
  }, [token]);
}
