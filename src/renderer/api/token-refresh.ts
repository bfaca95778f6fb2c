import { useEffect } from 'react';
import { session } from '@shared/system/session';
import { minute } from '@shared/core/time';
import { host } from '../host/current';
import { useSession } from '../state/session';
import { call } from './call';

/** A token may live for as little as half an hour. */
const refreshInterval = 10 * minute;
const signsOfLife = ['pointerdown', 'keydown', 'wheel'] as const;

async function refresh(token: string) {
  // The reply may have no data, although the session is extended.
  const expiresIn: unknown = await call(session.refresh, {}, { quiet: true });
  if (typeof expiresIn !== 'number') return;
  // A sign-out meanwhile, here or in another window, must not be undone.
  if ((await host.readToken()) === token && useSession.getState().token === token)
    await host.saveToken(token, expiresIn);
}

/** Keeps the session of someone who is working, even on one long form. A screen that is left alone runs out. */
export function useTokenRefresh() {
  const token = useSession((state) => (state.expired ? null : state.token));
  useEffect(() => {
    if (!token) return undefined;
    let last = Date.now();
    const onActivity = () => {
      // The computer's clock may have been set back.
      if (Math.abs(Date.now() - last) < refreshInterval) return;
      last = Date.now();
      refresh(token).catch(console.warn);
    };
    const stop = new AbortController();
    for (const name of signsOfLife)
      window.addEventListener(name, onActivity, { capture: true, passive: true, signal: stop.signal });
    return () => stop.abort();
  }, [token]);
}
