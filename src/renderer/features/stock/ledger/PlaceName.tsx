import type { PlaceKind } from '@shared/stock/tool-flow';
import { RecordLink } from '@renderer/kit/RecordLink';
import './piles.css';

interface Props {
  kind: PlaceKind | null;
  id: number | null;
  name: string;
  /** For a narrow column. The slot comes last in its name, and goes on a second line rather than being cut off. */
  wraps?: boolean;
}

/** Where tools are or were. A person's name opens their page. */
export function PlaceName({ kind, id, name, wraps }: Props) {
  if (!name) return <span className="muted">-</span>;
  const at = wraps && kind === 'slot' ? name.lastIndexOf(' ') + 1 : 0;
  return (
    <RecordLink kind="person" id={kind === 'person' ? id : null}>
      <span className={at > 0 ? 'place-wrapping' : undefined} title={name}>
        {name.slice(0, at)}
        <span>{name.slice(at)}</span>
      </span>
    </RecordLink>
  );
}

export const placeNameCell = (row: { place: PlaceKind | null; placeId: number | null; placeName: string }) => (
  <PlaceName kind={row.place} id={row.placeId} name={row.placeName} />
);

interface Move {
  fromPlace: PlaceKind | null;
  fromPlaceId: number | null;
  fromName: string;
  toPlace: PlaceKind | null;
  toPlaceId: number | null;
  toName: string;
}

/** Where a movement took tools from, and where to. */
export const moveCells = {
  fromName: (move: Move) => <PlaceName kind={move.fromPlace} id={move.fromPlaceId} name={move.fromName} />,
  toName: (move: Move) => <PlaceName kind={move.toPlace} id={move.toPlaceId} name={move.toName} />,
};
