import { useRef, type CSSProperties, type MouseEvent } from 'react';
import { productTitle } from '@shared/catalogue/products';
import { slotStates, type SlotRow } from '@shared/stock/slots';
import { useT } from '@renderer/state/i18n';
import { describeUse } from '@renderer/features/stock/cabinets/slot-text';
import './slot-grid.css';

interface Props {
  /** The slots of one side or bank. */
  slots: readonly SlotRow[];
  selected: readonly number[];
  /** The slot to scroll to. */
  revealed?: number;
  onSelect: (ids: number[]) => void;
}

const reveal = (cell: HTMLElement | null) => cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

/** What the slot holds, then what fills await, then the room that cabinet orders reserve. */
function FillBar({ slot: { held, frozen, planned, reserved, maxQty } }: { slot: SlotRow }) {
  const share = (quantity: number) => ({ width: `${(100 * quantity) / maxQty}%` });
  return (
    <span className="slot-fill">
      <span style={share(held - frozen)} />
      {planned > 0 && <span className="slot-planned" style={share(planned)} />}
      {reserved > 0 && <span className="slot-reserved" style={share(reserved)} />}
    </span>
  );
}

function Face({ slot }: { slot: SlotRow }) {
  const t = useT();
  const { position, state, side, productName, specification, occupantName, planned, reserved, maxQty } = slot;
  const count = productName ? slot.available : slot.held;
  const awaited = planned + reserved;
  return (
    <>
      <span className="slot-head">
        <span className="slot-title">
          <b>{position}</b>
          {state !== 'normal' && state !== 'unused' && <em>{t(slotStates.label(state))}</em>}
          {slot.brandName && <span className="slot-brand">{slot.brandName}</span>}
        </span>
        {maxQty > 0 && <span className="slot-count">{`${count}/${maxQty}`}</span>}
      </span>
      {side === 'take' && <span className="slot-name">{describeUse(slot, t)}</span>}
      <span className="slot-foot">
        <span className="slot-specification">{[occupantName, specification].filter(Boolean).join(' · ')}</span>
        {slot.frozen > 0 && <span className="slot-frozen">{t('slot.frozenCount', { count: slot.frozen })}</span>}
        {awaited > 0 && <span className="slot-awaited">{`+${awaited}`}</span>}
      </span>
      {maxQty > 0 && <FillBar slot={slot} />}
    </>
  );
}

const within = (value: number, a: number, b: number) => value >= Math.min(a, b) && value <= Math.max(a, b);

/** A cabinet's face. A click selects a slot; dragging or Shift selects a block; Ctrl adds or removes one. */
export function SlotGrid({ slots, selected, revealed, onSelect }: Props) {
  const anchor = useRef<SlotRow>(undefined);
  const dragging = useRef(false);

  function selectBlock(to: SlotRow) {
    const from = anchor.current ?? to;
    onSelect(slots.filter(({ x, y }) => within(x, from.x, to.x) && within(y, from.y, to.y)).map(({ id }) => id));
  }

  function choose(slot: SlotRow, { shiftKey, ctrlKey, metaKey }: MouseEvent) {
    if (shiftKey) return selectBlock(slot);
    anchor.current = slot;
    if (!ctrlKey && !metaKey) return onSelect([slot.id]);
    onSelect(selected.includes(slot.id) ? selected.filter((id) => id !== slot.id) : [...selected, slot.id]);
  }

  return (
    <div className="slot-grid" style={{ '--columns': Math.max(...slots.map(({ x }) => x)) } as CSSProperties}>
      {slots.map((slot) => (
        <button
          key={slot.id}
          ref={slot.id === revealed ? reveal : undefined}
          type="button"
          className="slot"
          data-state={slot.state}
          data-side={slot.side}
          data-bound={slot.maxQty > 0}
          aria-pressed={selected.includes(slot.id)}
          title={productTitle(slot) || undefined}
          style={{ gridColumn: slot.x, gridRow: slot.y }}
          onClick={(event) => choose(slot, event)}
          onMouseDown={({ shiftKey, ctrlKey, metaKey }) => {
            dragging.current = !shiftKey && !ctrlKey && !metaKey;
            if (dragging.current) anchor.current = slot;
          }}
          onMouseEnter={({ buttons }) => {
            dragging.current &&= buttons === 1;
            if (dragging.current) selectBlock(slot);
          }}
        >
          <Face slot={slot} />
        </button>
      ))}
    </div>
  );
}
