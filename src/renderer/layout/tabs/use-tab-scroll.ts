import { useLayoutEffect, useRef, type RefObject } from 'react';

/** The tabs share one scrolling column, so each one's position is noted as it scrolls and put back when it shows. */
export function useTabScroll(inside: RefObject<HTMLElement | null>, instance: number | undefined) {
  const positions = useRef(new Map<number | undefined, number>());

  useLayoutEffect(() => {
    const column = inside.current?.closest('.layout-column');
    if (!column) return undefined;
    column.scrollTop = positions.current.get(instance) ?? 0;
    const note = () => positions.current.set(instance, column.scrollTop);
    column.addEventListener('scroll', note, { passive: true });
    return () => column.removeEventListener('scroll', note);
  }, [inside, instance]);
}
