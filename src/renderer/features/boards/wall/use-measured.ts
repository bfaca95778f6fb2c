import { useLayoutEffect, useState } from 'react';

/** An element's size in its own em, which is what the wall is laid out in. */
export function useMeasured() {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    if (!element) return undefined;
    const measure = () => {
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      // A tab that is not showing has no size.
      if (element.clientWidth > 0) setSize({ width: element.clientWidth / em, height: element.clientHeight / em });
    };
    // The observer's first report would come a frame late.
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [element]);
  return [setElement, size] as const;
}
