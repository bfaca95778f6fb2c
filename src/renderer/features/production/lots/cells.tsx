import type { BookingRow, LotRow } from '@shared/production/lot-rows';
import { formatNumber } from '@renderer/kit/format';
import { PageLink } from '@renderer/kit/PageLink';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { orderCell } from '../plans/cells';
import './lots.css';

export const LotLink = ({ code }: { code: string }) => (
  <PageLink to="trace" filters={{ lot: code }}>
    <span title={code}>{code}</span>
  </PageLink>
);

export const DeliveryLink = ({ deliveryNote }: { deliveryNote: string }) => (
  <PageLink to="trace" filters={{ deliveryNote }}>
    <span title={deliveryNote}>{deliveryNote}</span>
  </PageLink>
);

export function HeldTag({ lot }: { lot: Pick<LotRow, 'held' | 'holdReason'> }) {
  const t = useT();
  if (!lot.held) return null;
  return (
    <span title={lot.holdReason} className="lot-mark">
      <ColourTag colour="red">{t('lot.held')}</ColourTag>
    </span>
  );
}

function BookedAt({ booking: { bookedAt, voided, voidReason } }: { booking: BookingRow }) {
  const t = useT();
  if (!voided) return bookedAt;
  return (
    <span title={`${bookedAt} · ${voidReason}`}>
      {bookedAt.slice(0, 10)}
      <span className="lot-mark">
        <ColourTag colour="red">{t('lot.voided')}</ColourTag>
      </span>
    </span>
  );
}

const common = {
  orderCode: orderCell,
  partName: ({ partName, drawingNumber }: Pick<LotRow, 'partName' | 'drawingNumber'>) => (
    <span title={`${partName} ${drawingNumber}`}>{partName}</span>
  ),
};

export const lotCells = {
  ...common,
  lotCode: (lot: LotRow) => (
    <>
      <LotLink code={lot.lotCode} />
      <HeldTag lot={lot} />
    </>
  ),
};

const pieces = (name: 'quantity' | 'accepted' | 'rework' | 'rejected') =>
  function cell(booking: BookingRow) {
    if (name !== 'quantity' && booking.kind !== 'inspect') return <span className="muted">-</span>;
    return booking.voided ? <s className="muted">{formatNumber(booking[name])}</s> : formatNumber(booking[name]);
  };

export const bookingCells = {
  ...common,
  lotCode: ({ lotCode }: BookingRow) => <LotLink code={lotCode} />,
  deliveryNote: ({ deliveryNote }: BookingRow) => <DeliveryLink deliveryNote={deliveryNote} />,
  bookedAt: (booking: BookingRow) => <BookedAt booking={booking} />,
  quantity: pieces('quantity'),
  accepted: pieces('accepted'),
  rework: pieces('rework'),
  rejected: pieces('rejected'),
};
