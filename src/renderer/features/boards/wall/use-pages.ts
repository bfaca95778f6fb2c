import { useEffect, useEffectEvent, useState } from 'react';

/** The page to show, of `pages` that turn every so many seconds. `onEnd` is called when the last has had its time. */
export function usePages(pages: number, seconds: number, onEnd?: () => void): number {
  const [turned, setTurned] = useState(0);
  const page = Math.min(turned, pages - 1);
  // An effect event, so that new data does not start the wait again.
  const turn = useEffectEvent(() => {
    setTurned((page + 1) % pages);
    if (page === pages - 1) onEnd?.();
  });
  useEffect(() => {
    const timer = setInterval(() => turn(), seconds * 1000);
    return () => clearInterval(timer);
  }, [seconds]);
  return page;
}
