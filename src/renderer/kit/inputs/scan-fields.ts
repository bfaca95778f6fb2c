// The scan fields that get their page's or dialog's scans, wherever in it the focus is.
import type { InputRef } from 'antd';
import { useEffect, useEffectEvent, type RefObject } from 'react';

const readers = new Map<RefObject<InputRef | null>, (text: string) => void>();

export function useScanField(field: RefObject<InputRef | null>, onScan: (text: string) => unknown, enabled = true) {
  const handle = useEffectEvent(onScan);
  useEffect(() => {
    if (!enabled) return undefined;
    readers.set(field, (text) => void handle(text));
    return () => void readers.delete(field);
  }, [field, enabled]);
}

/** The reader of the scan field that lies in a page or dialog itself, and not in a dialog above it. */
export const scanReaderIn = (layer: Element | null | undefined) =>
  layer && [...readers].find(([field]) => field.current?.input?.closest('[role=dialog], .page') === layer)?.[1];
