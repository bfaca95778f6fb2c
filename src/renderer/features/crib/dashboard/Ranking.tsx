import type { CSSProperties } from 'react';
import { percent } from '@shared/percent';
import { formatNumber } from '@renderer/kit/format';
import { PageLink } from '@renderer/kit/PageLink';
import type { Target } from './Stat';

interface Props {
  title: string;
  colour: string;
  /** The largest first. */
  entries: readonly (Target & { id: string | number; name: string; quantity: number })[];
}

/** Names with a bar each. They are links, which a chart's labels could not be. */
export const Ranking = ({ title, colour, entries }: Props) => (
  <div className="ranking" style={{ '--bar': colour } as CSSProperties}>
    <h3>{title}</h3>
    <ol>
      {entries.map(({ id, name, quantity, ...target }) => (
        <li key={id} style={{ backgroundSize: `${percent(quantity, entries[0]?.quantity ?? 0)}% 3px` }}>
          <PageLink {...target}>
            <span title={name}>{name}</span>
            <b>{formatNumber(quantity)}</b>
          </PageLink>
        </li>
      ))}
    </ol>
  </div>
);
