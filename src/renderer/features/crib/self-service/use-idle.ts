import { useEffect, useEffectEvent, useState } from 'react';

const activity = ['keydown', 'pointerdown', 'wheel', 'compositionupdate'] as const;
/** Well within the minute that the server adds to the idle time. */
const stayInterval = 20_000;

/** The seconds until `onIdle`. While someone is busy, `onStay` is called now and then. */
export function useIdle(seconds: number, onIdle: () => void, onStay: () => void) {
  const [left, setLeft] = useState(seconds);
  const idle = useEffectEvent(onIdle);
  const stay = useEffectEvent(onStay);
  useEffect(() => {
    let [lastActive, lastStay] = [Date.now(), Date.now()];
    function touch() {
      lastActive = Date.now();
      setLeft(seconds);
      if (lastActive - lastStay < stayInterval) return;
      lastStay = lastActive;
      stay();
    }
    const timer = setInterval(() => {
      const remaining = Math.ceil(seconds - (Date.now() - lastActive) / 1000);
      setLeft(Math.max(remaining, 0));
      if (remaining <= 0) idle();
    }, 250);
    for (const name of activity) addEventListener(name, touch, true);
    return () => {
      clearInterval(timer);
      for (const name of activity) removeEventListener(name, touch, true);
    };
  }, [seconds]);
  return left;
}
