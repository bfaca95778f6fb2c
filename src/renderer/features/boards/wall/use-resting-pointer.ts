import { useEffect, useState } from 'react';

const patience = 3000;

/** True once nobody has moved the pointer or pressed a key for a moment. */
export function useRestingPointer(): boolean {
  const [resting, setResting] = useState(false);
  useEffect(() => {
    const rest = () => setTimeout(() => setResting(true), patience);
    let timer = rest();
    const stop = new AbortController();
    function wake() {
      clearTimeout(timer);
      timer = rest();
      setResting(false);
    }
    for (const event of ['pointermove', 'pointerdown', 'keydown'])
      window.addEventListener(event, wake, { signal: stop.signal });
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, []);
  return resting;
}
