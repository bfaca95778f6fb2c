import type { CSSProperties } from 'react';
import { formatNumber } from '@renderer/kit/format';
import type { LinkTarget } from '@renderer/kit/PageLink';
import { Entry } from '../dashboard/Entry';

interface Props {
  colour: string;
  /** Shown instead when every count is zero. */
  empty: string;
  entries: readonly { id: string | number; name: string; count: number; share: number; target?: LinkTarget }[];
}

/** The parts of a whole, each with its count, its percentage and a link to its list. */
export function Shares({ colour, empty, entries }: Props) {
  if (entries.every(({ count }) => count === 0)) return <p className="chart chart-empty">{empty}</p>;
  return (
    <ol className="ranking overview-rows" style={{ '--bar': colour } as CSSProperties}>
      {entries.map(({ id, name, count, share, target }) => (
        <Entry key={id} style={{ backgroundSize: `${share}% 3px` }} {...target}>
          <span title={name}>{name}</span>
          <b>{formatNumber(count)}</b>
          <small>{`${share.toFixed(2)}%`}</small>
        </Entry>
      ))}
    </ol>
  );
}
