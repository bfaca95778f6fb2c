// Form controls whose choices follow another field. A change of that field clears what was chosen.
import { Select, Table } from 'antd';
import { useEffect, useEffectEvent, useRef } from 'react';
import { newOrders } from '@shared/crib/new-orders';
import { useRead } from '@renderer/api/queries';
import { byWords } from '@renderer/kit/inputs/ChoiceSelect';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { useT } from '@renderer/state/i18n';

interface Candidate<Line> {
  label: string;
  hint?: string;
  /** What ticking it adds to the order. */
  line: Line;
}

interface LineControl<Line> {
  value?: Line[];
  onChange?: (lines: Line[]) => void;
}

interface LinePickerProps<Line> extends LineControl<Line> {
  candidates: readonly Candidate<Line>[];
  keyOf: (line: Line) => string | number;
  /** Why there is nothing to tick. */
  empty?: string;
}

/** Ticks an order's lines. Where a line has a quantity, that can be changed. */
export function LinePicker<Line extends object>({
  candidates,
  keyOf,
  empty,
  value = [],
  onChange,
}: LinePickerProps<Line>) {
  const t = useT();
  const chosen = new Map(value.map((line) => [keyOf(line), line]));

  const quantityOf = ({ label, line }: Candidate<Line>) => {
    const ticked = chosen.get(keyOf(line));
    return (
      <NumberInput
        size="small"
        min={1}
        aria-label={`${t('field.quantity')} ${label}`}
        disabled={!ticked}
        value={((ticked ?? line) as { quantity?: number }).quantity}
        onChange={(quantity) => onChange?.(value.map((one) => (one === ticked ? { ...one, quantity } : one)))}
      />
    );
  };

  return (
    <Table<Candidate<Line>>
      size="small"
      pagination={false}
      scroll={{ y: 220 }}
      dataSource={candidates}
      rowKey={({ line }) => keyOf(line)}
      locale={{ emptyText: empty }}
      rowSelection={{
        selectedRowKeys: [...chosen.keys()],
        onChange: (_, rows) => onChange?.(rows.map(({ line }) => chosen.get(keyOf(line)) ?? line)),
      }}
      columns={[
        {
          key: 'label',
          title: t('workOrder.ticked', { count: value.length }),
          render: (_, { label, hint }) => (
            <>
              {label} <small className="muted">{hint}</small>
            </>
          ),
        },
        {
          key: 'quantity',
          title: t('field.quantity'),
          width: 90,
          hidden: !candidates.some(({ line }) => 'quantity' in line),
          render: (_, candidate) => quantityOf(candidate),
        },
      ]}
    />
  );
}

type Parent = number | null | undefined;

/** Resets a control when its parent record changes and when its choices first arrive, but not on a refetch. */
function useResetFor(parentId: Parent, loaded: boolean, start: () => void) {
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
  useResetFor(cabinetId, !!slots, () => control.onChange?.(candidates.flatMap(({ low, line }) => (low ? line : []))));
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
  useResetFor(cabinetId, !!slots, () => control.onChange?.(candidates.map(({ line }) => line)));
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
  useResetFor(holderId, !!held, () => control.onChange?.([]));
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
  useResetFor(holderId, !!held, () => onChange?.(null));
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
      showSearch={byWords}
      options={held?.map((tool) => ({ value: tool.id, label: `${tool.product} ${tool.code ?? ''}` }))}
    />
  );
}
