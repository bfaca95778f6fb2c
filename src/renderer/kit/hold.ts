import { createContext, useCallback, useState } from 'react';

/** Keeps the form around a control from being sent until the control's work, such as an upload, has ended. */
type Hold = <T>(work: Promise<T>) => Promise<T>;

export const HoldContext = createContext<Hold>((work) => work);

export function useHolds() {
  const [count, setCount] = useState(0);
  const hold = useCallback<Hold>((work) => {
    setCount((before) => before + 1);
    return work.finally(() => setCount((before) => before - 1));
  }, []);
  return { held: count > 0, hold };
}
