import { Checkbox } from 'antd';
import type { ComponentType } from 'react';
import type { Received, Sent } from '@shared/core/api/route';
import { parts } from '@shared/production/parts';
import { routing } from '@shared/production/routing';
import { useRead } from '@renderer/api/queries';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Added } from '@renderer/kit/record/Added';
import { useT } from '@renderer/state/i18n';
import { OperationsInput } from './OperationsInput';

declare module '@renderer/kit/module' {
  interface Extensions {
    /** Under a stored part's operations: what saving does to the things that belong to them. */
    partFormNotes: ComponentType<{ id: number; keptIds: number[]; revising: boolean }>;
  }
}

type Part = Received<typeof parts.get>;

interface TickProps {
  label: string;
  value?: boolean;
  onChange?: (value: boolean) => void;
}

const Tick = ({ label, value, onChange }: TickProps) => (
  <Checkbox checked={value} onChange={({ target }) => onChange?.(target.checked)}>
    {label}
  </Checkbox>
);

interface Props {
  /** Without it, the part is new. */
  part?: Part;
  /** Adds a new revision of `part`, instead of editing it. */
  revising?: boolean;
  onDone?: (saved: Part) => void;
}

function startOf({ part, revising }: Props): Partial<Sent<typeof parts.edit>> {
  if (!part) return { enabled: true };
  const { name, drawingNumber, material, operations, note } = part;
  return revising
    ? { name, drawingNumber, material, operations, note, enabled: true }
    : { ...part, updateOrders: true };
}

export function PartForm(props: Props) {
  const t = useT();
  const { part, revising, onDone } = props;
  const editing = !!part && !revising;
  const { data } = useRead(routing.ofPart, { id: part?.id ?? 0 }, { enabled: !!part, quiet: true });
  const openOrders = editing ? (data?.openOrders ?? 0) : 0;

  return (
    <DialogForm<typeof parts.add>
      shortLabels
      route={editing ? parts.edit : parts.add}
      title={t(editing ? 'kit.editTitle' : 'kit.addTitle', { subject: t('part.title') })}
      initial={startOf(props)}
      // Orders change only while the box that says so is in sight.
      toInput={(values) => ({ ...values, updateOrders: openOrders > 0 && values.updateOrders })}
      fields={(field, { operations = [] }) => [
        field.text('name'),
        field.text('material'),
        field.text('drawingNumber'),
        field.text('revision'),
        field.custom('operations', <OperationsInput lastRuns={data?.lastRuns ?? []} />, {
          wide: true,
          label: t(operations.length > 1 ? 'part.field.operations' : 'part.cycleTime'),
          hint: (
            <>
              {t('part.cycleTimeHint')}
              {part && (
                <Added
                  to="partFormNotes"
                  props={{ id: part.id, keptIds: operations.flatMap(({ id }) => id ?? []), revising: !editing }}
                />
              )}
            </>
          ),
        }),
        openOrders > 0 &&
          field.custom('updateOrders', <Tick label={t('part.updateOrders', { orders: openOrders })} />, {
            wide: true,
            hint: t('part.operationsHint'),
          }),
        field.note('note'),
        field.flag('enabled', { wide: true, hint: t('part.enabledHint') }),
      ]}
      success={() => t(editing ? 'kit.edited' : 'kit.added')}
      onDone={onDone}
    />
  );
}
