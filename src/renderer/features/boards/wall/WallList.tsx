import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';

interface Props<Row> {
  title: string;
  rows: readonly Row[];
  empty: string;
  /** Turns the pages by itself. Otherwise only the first rows show. */
  paged?: boolean;
  children: (row: Row) => ReactNode;
}

const pageTime = 8000;
/** In em, as in the style sheet. */
const rowHeight = 3;

/** A panel that shows as many whole rows as fit. */
export function WallList<Row extends { id: number }>({ title, rows, empty, paged, children }: Props<Row>) {
  const list = useRef<HTMLUListElement>(null);
  const [fitting, setFitting] = useState(1);
  const [turns, setTurns] = useState(0);

  useLayoutEffect(() => {
    const element = list.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(() => {
      setFitting(
        Math.max(
          1,
          Math.floor(element.clientHeight / (rowHeight * Number.parseFloat(getComputedStyle(element).fontSize))),
        ),
      );
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), pageTime);
    return () => clearInterval(timer);
  }, []);

  const pages = paged ? Math.max(1, Math.ceil(rows.length / fitting)) : 1;
  const page = turns % pages;
  return (
    <section className="wall-panel">
      <h2>
        {title}
        {pages > 1 && <span>{`${page + 1} / ${pages}`}</span>}
      </h2>
      <ul ref={list}>
        {rows.length === 0 && <li className="wall-empty">{empty}</li>}
        {rows.slice(page * fitting, (page + 1) * fitting).map((row) => (
          <li key={row.id}>{children(row)}</li>
        ))}
      </ul>
    </section>
  );
}
