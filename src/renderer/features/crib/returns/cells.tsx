import type { PileRow } from '@shared/stock/piles';
import { PageLink } from '@renderer/kit/PageLink';
import { PlaceName } from '@renderer/features/stock/ledger/PlaceName';

/** A marked product's rows differ only in their codes. */
export const specificationCell = ({ specification, code }: PileRow) => (
  <>
    <span title={specification}>{specification}</span>
    {code && <div className="muted">{code}</div>}
  </>
);

export function placeCell({ place, placeId, placeName, cabinetId }: PileRow & { cabinetId?: number | null }) {
  const name = <PlaceName kind={place} id={placeId} name={placeName} wraps />;
  if (place === 'storeroom') {
    return (
      <PageLink to="stores" filters={{ placeId }}>
        {name}
      </PageLink>
    );
  }
  return cabinetId ? (
    <PageLink to="slots" filters={{ cabinetId }}>
      {name}
    </PageLink>
  ) : (
    name
  );
}

/** The day is what matters here, and leaves room for the other columns. */
export const dayCell = (time: string) => <span title={time}>{time.slice(0, 10)}</span>;
