import { useCallback, useState } from 'react';
import { useUnsaved } from '@renderer/kit/page-context';

/** Sends a typed figure, and says whether the server now has it. */
type Flush = () => Promise<boolean>;
/** Marks the sheet as holding a figure that the server has not got, until the returned function is called. */
export type HoldUnsaved = (flush: Flush) => () => void;

/** Keeps track of a sheet's unsaved figures, so that submitting or closing it can wait for them. */
export function useTypedFigures() {
  const [held, setHeld] = useState<Flush[]>([]);
  const holdUnsaved = useCallback<HoldUnsaved>((flush) => {
    setHeld((all) => [...all, flush]);
    return () => setHeld((all) => all.filter((one) => one !== flush));
  }, []);
  useUnsaved(held.length > 0);
  const saveAll = async () => (await Promise.all(held.map((flush) => flush()))).every(Boolean);
  return { holdUnsaved, saveAll, unsaved: held.length > 0 };
}
