import { useEffect } from 'react';
import { call } from '../api/call';
import { routes } from '../api/routes';
import { useTablet } from '../api/tablet';
import { signOut } from './sign-in';

/** Half of what the server adds to a tablet's idle time. */
const tellInterval = 30_000;

/** Keeps the session of someone who is touching the screen, and signs out whoever has left a shared tablet. */
export function usePresence() {
  const idleTime = useTablet((state) => (state.tablet?.idleSeconds ?? Infinity) * 1000);
  useEffect(() => {
    // The clock, not a timer: timers stand still while a tablet sleeps.
    let [touched, told] = [Date.now(), Date.now()];
    function hasLeft() {
      const left = Date.now() - touched > idleTime;
      if (left) signOut();
      return left;
    }
    function onTouch() {
      if (hasLeft()) return;
      touched = Date.now();
      if (Math.abs(touched - told) < tellInterval) return;
      told = touched;
      call(routes.info, {}).catch(console.warn);
    }
    const stop = new AbortController();
    for (const name of ['pointerdown', 'keydown'])
      addEventListener(name, onTouch, { capture: true, signal: stop.signal });
    const timer = setInterval(hasLeft, 1000);
    return () => {
      stop.abort();
      clearInterval(timer);
    };
  }, [idleTime]);
}
