import type { SlotRow } from '@shared/stock/slots';
import { useT } from '@renderer/state/i18n';

/** Says which slot and product a dialog is about. */
export function SlotLead({ slot }: { slot: SlotRow }) {
  const t = useT();
  const { cabinetName, position, productName, specification, available: onHand, maxQty } = slot;
  return (
    <>
      <strong>{`${productName} ${specification}`}</strong>
      <div className="muted">{t('tool.slotLine', { cabinetName, position, onHand, maxQty })}</div>
    </>
  );
}
