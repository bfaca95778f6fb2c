import type { ReactNode } from 'react';
import type { ExportRoute } from '@shared/core/api/contracts';
import { bookingKinds } from '@shared/production/flow';
import { lotActions } from '@shared/production/lot-actions';
import type { BookingRow, LotRow } from '@shared/production/lot-rows';
import type { lots } from '@shared/production/lots';
import type { Action, MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { bookingCells } from './cells';
import { useDeliveryNoteAction } from './DeliveryNote';
import { InspectDialog, LotLead, ReworkedDialog, ShipDialog, StockInDialog } from './lot-dialogs';

const voiding = {
  inspect: lotActions.voidQuality,
  reworked: lotActions.voidQuality,
  stockIn: lotActions.voidStockIn,
  ship: lotActions.voidShipment,
};

function VoidDialog({ booking }: { booking: BookingRow }) {
  const t = useT();
  const { id, kind, lotCode, partName, quantity, bookedAt, actorName, location, deliveryNote, customer } = booking;
  return (
    <DialogForm
      compact
      route={voiding[kind]}
      title={t('lot.voidTitle', { booking: { key: bookingKinds.label(kind) } })}
      okText={t('action.void')}
      lead={
        <>
          <strong>{`${lotCode} · ${partName} × ${quantity}`}</strong>
          <div className="muted">
            {[bookedAt, actorName, location, deliveryNote, customer].filter(Boolean).join(' · ')}
          </div>
          <div>{t(`lot.afterVoid.${kind}`)}</div>
        </>
      }
      initial={{ id }}
      fields={(field) => [field.note('reason')]}
    />
  );
}

function HoldOrReleaseDialog({ lot }: { lot: LotRow }) {
  const t = useT();
  const { held, holdReason: reason, inStock, shipped } = lot;
  const figures = held ? t('goods.heldFor', { reason }) : t('goods.holdFigures', { inStock, shipped });
  return (
    <DialogForm
      compact
      route={held ? lotActions.release : lotActions.hold}
      title={t(held ? 'goods.releaseThis' : 'goods.holdThis')}
      okText={t(held ? 'goods.release' : 'action.hold')}
      lead={<LotLead lot={lot} figures={figures} />}
      initial={{ lotId: lot.id }}
      fields={(field) => [field.note('reason')]}
    />
  );
}

export const canShip = ({ inStock, held }: LotRow) => inStock > 0 && !held;

/** What can be done with a lot or a booking, wherever it is shown. */
export function useLotActions() {
  const t = useT();
  const { show } = usePage();
  const opening = (
    name: 'inspect' | 'reworked' | 'stockIn' | 'ship' | 'hold' | 'release',
    dialog: ReactNode,
  ): Action => ({
    label: t(name === 'release' ? 'goods.release' : `action.${name}`),
    permission: lotActions[name].permission,
    run: () => show(dialog),
  });
  return {
    inspect: (lot: LotRow) => opening('inspect', <InspectDialog lot={lot} />),
    reworked: (lot: LotRow) => opening('reworked', <ReworkedDialog lot={lot} />),
    stockIn: (lot: LotRow) => opening('stockIn', <StockInDialog lot={lot} />),
    ship: (rows: LotRow[]) => opening('ship', <ShipDialog rows={rows} />),
    holdOrRelease: (lot: LotRow): Action => ({
      ...opening(lot.held ? 'release' : 'hold', <HoldOrReleaseDialog lot={lot} />),
      ...(!lot.held && { danger: true }),
    }),
    voidBooking: (booking: BookingRow): MaybeAction =>
      !booking.voided && {
        label: t('action.void'),
        permission: voiding[booking.kind].permission,
        danger: true,
        run: () => show(<VoidDialog booking={booking} />),
      },
  };
}

/** A history of inspections, stock-ins or shipments. */
export function BookingList(props: { source: typeof lots.inspections; exportRoute: ExportRoute }) {
  const { voidBooking } = useLotActions();
  const printNote = useDeliveryNoteAction();
  const actionsOf = (booking: BookingRow) => [
    booking.kind === 'ship' && !booking.voided && printNote(booking.deliveryNote),
    voidBooking(booking),
  ];
  return <ListPage {...props} cells={bookingCells} rowActions={actionsOf} />;
}
