import { useLayoutEffect, useRef, useState } from 'react';

/** Measures everything on the page but a table's rows, and gives the `heightDifference` at which the table just fills the window. */
export function useFillHeight() {
  const panel = useRef<HTMLElement>(null);
  const [difference, setDifference] = useState(0);

  useLayoutEffect(() => {
    const element = panel.current;
    const page = element?.closest<HTMLElement>('.page');
    if (!element || !page) return undefined;
    const measure = () => {
      const body = element.querySelector<HTMLElement>('.ant-table-body');
      if (!body || page.hidden) return;
      const { paddingBottom, minHeight } = getComputedStyle(page);
      const header = window.innerHeight - Number.parseFloat(minHeight);
      const used =
        element.getBoundingClientRect().bottom - page.getBoundingClientRect().top + Number.parseFloat(paddingBottom);
      setDifference(Math.ceil(header + used - body.getBoundingClientRect().height - 0.05) - 150);
    };
    const observer = new ResizeObserver(measure);
    for (const watched of [page, element]) observer.observe(watched);
    return () => observer.disconnect();
  }, []);

  return { panel, difference };
}
