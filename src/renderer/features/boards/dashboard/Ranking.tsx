import type { CSSProperties } from 'react';
import { percent } from '@shared/core/percent';
import { formatNumber } from '@renderer/kit/format';
import type { LinkTarget } from '@renderer/kit/PageLink';
import { Entry } from './Entry';

interface Props {
  title: string;
  colour: string;
  /** The largest first. */
  entries: readonly (LinkTarget & { id: string | number; name: string; quantity: number })[];
}

/** Names with a bar each. They are links, which a chart's labels could not be. */
export const Ranking = ({ title, colour, entries }: Props) => (
  <div className="ranking" style={{ '--bar': colour } as CSSProperties}>
    <h3>{title}</h3>
    <ol>
      {entries.map(({ id, name, quantity, ...target }) => (
        <Entry key={id} style={{ backgroundSize: `${percent(quantity, entries[0]?.quantity ?? 0)}% 3px` }} {...target}>
          <span title={name}>{name}</span>
          <b>{formatNumber(quantity)}</b>
        </Entry>
      ))}
    </ol>
  </div>
);
