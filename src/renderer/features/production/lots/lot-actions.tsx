import { bookingKinds } from '@shared/production/flow';
import { lotActions } from '@shared/production/lot-actions';
import type { BookingRow, LotRow } from '@shared/production/lot-rows';
import type { Action, MaybeAction } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { InspectDialog } from './InspectDialog';
import { LotLead } from './LotLead';
import { ReworkedDialog } from './ReworkedDialog';
import { ShipDialog } from './ShipDialog';
import { StockInDialog } from './StockInDialog';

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

function HoldDialog({ lot }: { lot: LotRow }) {
  const t = useT();
  const { inStock, shipped } = lot;
  return (
    <DialogForm
      compact
      route={lotActions.hold}
      title={t('goods.holdThis')}
      okText={t('action.hold')}
      lead={<LotLead lot={lot} figures={t('goods.holdFigures', { inStock, shipped })} />}
      initial={{ lotId: lot.id }}
      fields={(field) => [field.note('reason')]}
    />
  );
}

function ReleaseDialog({ lot }: { lot: LotRow }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={lotActions.release}
      title={t('goods.releaseThis')}
      okText={t('goods.release')}
      lead={<LotLead lot={lot} figures={t('goods.heldFor', { reason: lot.holdReason })} />}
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
  return {
    inspect: (lot: LotRow): Action => ({
      label: t('action.inspect'),
      permission: lotActions.inspect.permission,
      run: () => show(<InspectDialog lot={lot} />),
    }),
    reworked: (lot: LotRow): Action => ({
      label: t('action.reworked'),
      permission: lotActions.reworked.permission,
      run: () => show(<ReworkedDialog lot={lot} />),
    }),
    stockIn: (lot: LotRow): Action => ({
      label: t('action.stockIn'),
      permission: lotActions.stockIn.permission,
      run: () => show(<StockInDialog lot={lot} />),
    }),
    ship: (lots: LotRow[]): Action => ({
      label: t('action.ship'),
      permission: lotActions.ship.permission,
      disabled: !lots.every(canShip),
      run: () => show(<ShipDialog lots={lots} />),
    }),
    holdOrRelease: (lot: LotRow): Action =>
      lot.held
        ? {
            label: t('goods.release'),
            permission: lotActions.release.permission,
            run: () => show(<ReleaseDialog lot={lot} />),
          }
        : {
            label: t('action.hold'),
            permission: lotActions.hold.permission,
            danger: true,
            run: () => show(<HoldDialog lot={lot} />),
          },
    voidBooking: (booking: BookingRow): MaybeAction =>
      !booking.voided && {
        label: t('action.void'),
        permission: voiding[booking.kind].permission,
        danger: true,
        run: () => show(<VoidDialog booking={booking} />),
      },
  };
}
