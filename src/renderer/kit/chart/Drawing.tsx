import { useEffect, useRef } from 'react';
import type { ChartData } from './chart-data';
import { drawIn } from './draw';

interface Props {
  data: ChartData;
  onPick?: (category: number, series: number) => void;
}

export default function Drawing({ data, onPick }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const drawing = useRef<ReturnType<typeof drawIn>>(undefined);
  const pick = useRef(onPick);

  useEffect(() => {
    if (element.current) drawing.current = drawIn(element.current, (...picked) => pick.current?.(...picked));
    return () => drawing.current?.dispose();
  }, []);
  useEffect(() => {
    pick.current = onPick;
    drawing.current?.show(data);
  });

  return <div ref={element} className="chart-drawing" aria-hidden />;
}
