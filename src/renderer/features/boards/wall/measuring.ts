import { useLayoutEffect, useState } from 'react';

/** A ref that gives the styles inside an element its size. TVs and Safari 15 have no container queries. */
export function shareSize(element: HTMLDivElement) {
  function share() {
    const { clientWidth: width, clientHeight: height } = element;
    // A tab that is not showing has no size.
    if (width === 0) return;
    element.style.setProperty('--width', `${width}px`);
    element.style.setProperty('--height', `${height}px`);
    element.dataset.upright = String(width < 1.1 * height);
  }
  share();
  const observer = new ResizeObserver(share);
  observer.observe(element);
  return () => observer.disconnect();
}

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
