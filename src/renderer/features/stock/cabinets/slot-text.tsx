import { productTitle } from '@shared/catalogue/products';
import type { Translate } from '@shared/core/i18n/messages';
import { slotPurposes, type SlotRow } from '@shared/stock/slots';
import { useT } from '@renderer/state/i18n';

const mostNamed = 12;

/** Slots of one cabinet, as a question or a dialog names them. */
export function namesOf(slots: readonly SlotRow[]) {
  const positions = slots.slice(0, mostNamed).map(({ position }) => position);
  const rest = slots.length > mostNamed ? `… (${slots.length})` : '';
  return `${slots[0]?.cabinetName} ${positions.join(', ')}${rest}`;
}

/** A slot's product, or what else it is for. */
export function describeUse(
  { side, purpose, productName }: Pick<SlotRow, 'side' | 'purpose' | 'productName'>,
  t: Translate,
) {
  if (side === 'return') return t('slot.returnSlot');
  return productName ?? t(purpose === 'stock' ? 'slot.unbound' : slotPurposes.label(purpose));
}

/** Says which slot and product a dialog is about. */
export function SlotLead({ slot }: { slot: SlotRow }) {
  const t = useT();
  const { cabinetName, position, available: onHand, maxQty } = slot;
  return (
    <>
      <strong>{productTitle(slot)}</strong>
      <div className="muted">{t('tool.slotLine', { cabinetName, position, onHand, maxQty })}</div>
    </>
  );
}
