// Form controls whose choices follow another field. When that changes, what was chosen for the former one goes.
import { Select } from 'antd';
import { useEffect, useEffectEvent, useRef } from 'react';
import { newOrders } from '@shared/crib/new-orders';
import { useRead } from '@renderer/api/queries';
import { useT } from '@renderer/state/i18n';
import { LinePicker, type LineControl } from './LinePicker';

type Parent = number | null | undefined;

/** Starts afresh for each parent record, and again when its choices arrive, but not when they are refreshed. */
function useFreshStart(parentId: Parent, loaded: boolean, start: () => void) {
  const stage = `${parentId ?? ''} ${loaded}`;
  const last = useRef(stage);
  const restart = useEffectEvent(start);
  useEffect(() => {
    if (last.current !== stage) restart();
    last.current = stage;
  }, [stage]);
}

const useSlots = (id: Parent) => useRead(newOrders.slots, { id: id ?? 0 }, { enabled: !!id }).data;
const useHeld = (id: Parent) => useRead(newOrders.held, { id: id ?? 0 }, { enabled: !!id }).data;
const bySlot = ({ slotId }: { slotId: number }) => slotId;

/** The low slots come first, ticked, and filled to their maximum. */
export function SlotsToFill({
  cabinetId,
  ...control
}: LineControl<{ slotId: number; quantity: number }> & { cabinetId: Parent }) {
  const t = useT();
  const slots = useSlots(cabinetId)?.toFill;
  const candidates = (slots ?? [])
    .toSorted((a, b) => Number(b.low) - Number(a.low))
    .map(({ slotId, position, product, available, room, low }) => ({
      label: `${position} ${product}`,
      hint: t('workOrder.fillHint', { onHand: available, room }),
      line: { slotId, quantity: room },
      low,
    }));
  useFreshStart(cabinetId, !!slots, () => control.onChange?.(candidates.flatMap(({ low, line }) => (low ? line : []))));
  const empty = cabinetId ? slots && t('workOrder.nothingToFill') : t('workOrder.chooseCabinet');
  return <LinePicker {...control} candidates={candidates} keyOf={bySlot} empty={empty} />;
}

export function SlotsToEmpty({ cabinetId, ...control }: LineControl<{ slotId: number }> & { cabinetId: Parent }) {
  const t = useT();
  const slots = useSlots(cabinetId)?.toEmpty;
  const candidates = (slots ?? []).map(({ slotId, position, held }) => ({
    label: position,
    hint: t('workOrder.holds', { count: held }),
    line: { slotId },
  }));
  useFreshStart(cabinetId, !!slots, () => control.onChange?.(candidates.map(({ line }) => line)));
  const empty = cabinetId ? slots && t('workOrder.nothingToEmpty') : t('workOrder.chooseCabinet');
  return <LinePicker {...control} candidates={candidates} keyOf={bySlot} empty={empty} />;
}

export function HeldLines({
  holderId,
  ...control
}: LineControl<{ productId: number; quantity: number; code: string | null }> & { holderId: Parent }) {
  const t = useT();
  const held = useHeld(holderId);
  const candidates = (held ?? []).map(({ productId, product, code, quantity }) => ({
    label: product,
    hint: code ?? t('workOrder.holds', { count: quantity }),
    line: { productId, quantity, code },
  }));
  useFreshStart(holderId, !!held, () => control.onChange?.([]));
  const empty = holderId ? held && t('workOrder.holdsNothing') : t('workOrder.chooseGiver');
  return (
    <LinePicker {...control} candidates={candidates} keyOf={(line) => line.code ?? line.productId} empty={empty} />
  );
}

interface OldToolProps {
  holderId: Parent;
  id?: string;
  value?: number | null;
  onChange?: (toolId: number | null) => void;
}

export function OldToolSelect({ holderId, id, value, onChange }: OldToolProps) {
  const t = useT();
  const held = useHeld(holderId);
  useFreshStart(holderId, !!held, () => onChange?.(null));
  return (
    <Select<number | undefined>
      id={id}
      allowClear
      disabled={!holderId}
      value={value ?? undefined}
      onChange={(toolId) => onChange?.(toolId ?? null)}
      placeholder={t('workOrder.sameProduct')}
      notFoundContent={held && t('workOrder.holdsNothing')}
      popupMatchSelectWidth={false}
      showSearch={{ optionFilterProp: 'label' }}
      options={held?.map((tool) => ({ value: tool.id, label: `${tool.product} ${tool.code ?? ''}` }))}
    />
  );
}
