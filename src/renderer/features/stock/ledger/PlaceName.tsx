import type { PlaceKind } from '@shared/stock/tool-flow';
import { RecordLink } from '@renderer/kit/RecordLink';
import './piles.css';

/** Where tools are or were. A person's name opens their page. */
export function PlaceName({ kind, id, name }: { kind: PlaceKind | null; id: number | null; name: string }) {
  if (!name) return <span className="muted">-</span>;
  return (
    <RecordLink kind="person" id={kind === 'person' ? id : null}>
      <span className="place-name" title={name}>
        {name}
      </span>
    </RecordLink>
  );
}

export const placeNameCell = (row: { place: PlaceKind | null; placeId: number | null; placeName: string }) => (
  <PlaceName kind={row.place} id={row.placeId} name={row.placeName} />
);
