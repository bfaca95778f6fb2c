import type { PileRow } from '@shared/stock/piles';
import { useT } from '@renderer/state/i18n';

/** Says which tools a dialog is about. */
export function PileLead({ pile }: { pile: PileRow }) {
  const t = useT();
  const { productName, specification, code, place, placeName, quantity } = pile;
  return (
    <>
      <strong>{`${productName} ${specification} ${code ?? ''}`}</strong>
      <div className="muted">
        {place === 'person'
          ? t('tool.heldLine', { holderName: placeName, quantity })
          : t('tool.pileLine', { placeName, quantity })}
      </div>
    </>
  );
}
