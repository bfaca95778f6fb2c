import type { Supply } from '@shared/stock/loading';
import { useT } from '@renderer/state/i18n';

/** Says which slot is being filled, and how it stands. */
export function SupplyLead({ supply }: { supply: Supply }) {
  const t = useT();
  const { productName, specification, cabinetName, position, available: onHand, maxQty, planned } = supply;
  return (
    <>
      <strong>{`${productName} ${specification}`}</strong>
      <div className="muted">
        {t(planned > 0 ? 'plan.slotAwaiting' : 'plan.slotLine', { cabinetName, position, onHand, maxQty, planned })}
      </div>
    </>
  );
}
