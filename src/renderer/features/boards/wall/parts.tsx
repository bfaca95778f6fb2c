// What the wall's panels are made of.
import type { CSSProperties, ReactNode } from 'react';
import { formatNumber } from '@renderer/kit/format';

/** Each tone has a sign or a word as well as a colour. */
export type Tone = 'good' | 'warning' | 'bad' | 'plain' | 'dim';

export const fraction = (part: number, whole: number) => `${formatNumber(part)} / ${formatNumber(whole)}`;

/** The time of day, or the day if it is not that of `now`. Both are `yyyy-MM-dd HH:mm:ss`. */
export const briefTime = (time: string, now: string) =>
  time.startsWith(now.slice(0, 10)) ? time.slice(11, 16) : time.slice(5, 10);

export function Bar({ part, whole, tone }: { part: number; whole: number; tone?: Tone }) {
  return <i className="wall-bar" data-tone={tone} style={{ '--fill': whole && part / whole } as CSSProperties} />;
}

interface PanelProps {
  title: string;
  count?: number;
  /** At the other end of the title's line. */
  note?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, count, note, children }: PanelProps) {
  return (
    <section className="wall-panel">
      <div className="wall-title">
        <h2>{title}</h2>
        {!!count && <b>{formatNumber(count)}</b>}
        <span>{note}</span>
      </div>
      {children}
    </section>
  );
}

export function Counts({ counts }: { counts: { name: string; label: string; value: number }[] }) {
  return (
    <dl className="wall-counts">
      {counts.map(({ name, label, value }) => (
        <div key={name} data-figure={name}>
          <dt>{label}</dt>
          <dd>{formatNumber(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
