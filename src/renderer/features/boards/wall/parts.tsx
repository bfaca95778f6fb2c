// What the wall's panels are made of.
import type { CSSProperties, ReactNode } from 'react';
import { formatNumber } from '@renderer/kit/format';
import { useT } from '@renderer/state/i18n';
import { useMeasured } from './measuring';
import { usePages } from './use-pages';

/** Each tone has a sign or a word as well as a colour. */
export type Tone = 'good' | 'warning' | 'bad' | 'plain' | 'dim';

export const fraction = (part: number, whole: number) => `${formatNumber(part)} / ${formatNumber(whole)}`;

/** The time of day, or the day if it is not that of `now`. Both are `yyyy-MM-dd HH:mm:ss`. */
export const briefTime = (time: string, now: string) =>
  time.startsWith(now.slice(0, 10)) ? time.slice(11, 16) : time.slice(5, 10);

export function Bar({ part, whole, tone }: { part: number; whole: number; tone?: Tone }) {
  return <i className="wall-bar" data-tone={tone} style={{ '--fill': whole && part / whole } as CSSProperties} />;
}

/** Too long, it loses its middle: the end of a machine's name is what tells it from its neighbours. */
export function MachineName({ name }: { name: string }) {
  const letters = Array.from(name);
  return (
    <b className="wall-machine">
      <span className="wall-name">{letters.slice(0, -3).join('')}</span>
      <span>{letters.slice(-3).join('')}</span>
    </b>
  );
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

/** Two lines: a name and its state, then a detail and a figure. */
export interface Entry {
  id: number;
  name: string;
  state: string;
  tone: Tone;
  detail: string;
  figure?: string;
  progress?: { part: number; whole: number };
}

interface WallListProps {
  title: string;
  entries: readonly Entry[];
  /** How many there are in all. Given this, the list turns its pages; without it, only its first entries show. */
  total?: number;
  empty: string;
}

const pageSeconds = 8;
/** The least that an entry needs, in em. */
const entrySize = { width: 18.5, height: 2.7 };

function Item({ entry: { name, state, tone, detail, figure, progress } }: { entry: Entry }) {
  return (
    <li data-bar={!!progress}>
      <p>
        <span className="wall-name">{name}</span>
        <b data-tone={tone}>{state}</b>
      </p>
      <p>
        <span className="wall-name">{detail}</span>
        <span>{figure}</span>
      </p>
      {progress && <Bar {...progress} tone={tone} />}
    </li>
  );
}

/** A panel that shows as many whole entries as fit, in as many columns as they need. */
export function WallList({ title, entries, total, empty }: WallListProps) {
  const t = useT();
  const [measure, { width, height }] = useMeasured();

  const unlisted = (total ?? 0) - entries.length;
  const length = entries.length + Number(unlisted > 0);
  const rows = Math.max(1, Math.floor(height / entrySize.height));
  const columns = Math.max(1, Math.min(Math.floor(width / entrySize.width), Math.ceil(length / rows)));
  const pages = total === undefined ? 1 : Math.max(1, Math.ceil(length / (rows * columns)));
  const page = usePages(pages, pageSeconds);
  // A short list spreads out, but not so far that its entries lose touch.
  const shownRows = pages > 1 ? rows : Math.min(rows, Math.max(Math.ceil(length / columns), Math.ceil(rows * 0.7)));

  return (
    <Panel title={title} count={total} note={pages > 1 && `${page + 1} / ${pages}`}>
      <div ref={measure} className="wall-body">
        {length === 0 ? (
          <p className="wall-empty">{empty}</p>
        ) : (
          <ul
            className="wall-list"
            style={{ gridTemplate: `repeat(${shownRows}, minmax(0, 1fr)) / repeat(${columns}, minmax(0, 1fr))` }}
          >
            {entries.slice(page * rows * columns, (page + 1) * rows * columns).map((entry) => (
              <Item key={entry.id} entry={entry} />
            ))}
            {unlisted > 0 && page === pages - 1 && <li data-tone="dim">{t('wall.more', { total: unlisted })}</li>}
          </ul>
        )}
      </div>
    </Panel>
  );
}
