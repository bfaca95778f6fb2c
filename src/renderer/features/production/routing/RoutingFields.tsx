import { Button, Checkbox } from 'antd';
import { useId, useState, type ReactNode } from 'react';
import { suppliers } from '@shared/catalogue/suppliers';
import { machineGroupOptions } from '@shared/plant/machine-groups';
import { cycleSeconds, routing, routingForm, type LastRuns } from '@shared/production/routing';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { NameInput } from '@renderer/kit/inputs/NameInput';
import { NumberInput } from '@renderer/kit/inputs/NumberInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useT } from '@renderer/state/i18n';
import './routing.css';

const figures = {
  ...routingForm.pick({ setupMinutes: true, batch: true, leadDays: true, price: true }).shape,
  seconds: cycleSeconds,
};
type Figure = keyof typeof figures;

/** An operation as it is typed: the contract says what is wrong with it. A null price is one that the user may not see. */
export interface TypedRouting extends Partial<Record<Figure, number | string | null>> {
  id?: number | null;
  name: string;
  machineIds?: number[];
  machineGroupId?: number | null;
  supplierId?: number | null;
  /** Set, if only to the empty text, when a supplier does it. */
  supplierName?: string | null;
  firstPiece?: boolean;
  inspected?: boolean;
}

export interface RoutingProps {
  operation: TypedRouting;
  onChange: (changes: Partial<TypedRouting>) => void;
}

export const isOutsourced = ({ supplierName }: TypedRouting) => typeof supplierName === 'string';
const isWrong = (operation: TypedRouting, name: Figure) => !figures[name].safeParse(operation[name] ?? 0).success;

/** Whether a refusal would be about one of the fields that fold away. */
export const hasWrongDetail = (operation: TypedRouting) =>
  operation.supplierName?.trim() === '' ||
  (['setupMinutes', 'batch', 'leadDays', 'price'] as const).some((name) => isWrong(operation, name));

type FigureProps = RoutingProps & { name: Figure; suffix: string; id?: string; label?: string; placeholder?: string };

/** An empty box is 0. Left out, the field would keep what is stored. */
export function FigureInput({ operation, onChange, name, label, ...input }: FigureProps) {
  // A 0 that is being typed may be the start of 0.85.
  const [isTyped, setTyped] = useState(false);
  return (
    <NumberInput
      {...input}
      className={`routing-${name}`}
      aria-label={label}
      status={isWrong(operation, name) ? 'error' : undefined}
      value={isTyped ? operation[name] : operation[name] || undefined}
      onChange={(value) => {
        setTyped(value !== undefined);
        onChange({ [name]: value ?? 0 });
      }}
    />
  );
}

/** Offers the cycle time of the last run, to an operation that has none. */
export function LastRunOffer({ operation, onChange, run }: RoutingProps & { run?: LastRuns[number] }) {
  const t = useT();
  if (!run || operation.seconds || isOutsourced(operation) || !cycleSeconds.safeParse(run.seconds).success) return null;
  return (
    <div className="routing-note muted">
      {t('routing.lastRun', { seconds: formatNumber(run.seconds), code: run.orderCode })}
      <Button type="link" size="small" onClick={() => onChange({ seconds: run.seconds })}>
        {t('routing.useLastRun')}
      </Button>
    </div>
  );
}

/** One line on what is set, for an operation that is folded. */
export function RoutingSummary({ operation, isLast }: { operation: TypedRouting; isLast: boolean }) {
  const t = useT();
  const { setupMinutes, machineIds = [], machineGroupId, batch, supplierName, leadDays } = operation;
  const machines = useRead(routing.machines, { ids: machineIds }, { enabled: machineIds.length > 0, quiet: true });
  const group = useRead(
    machineGroupOptions,
    { ids: [machineGroupId ?? 0] },
    { enabled: !!machineGroupId, quiet: true },
  );
  const places = [
    ...(machineGroupId ? (group.data ?? []) : []),
    ...(machineIds.length > 0 ? (machines.data ?? []) : []),
  ];
  const own = isOutsourced(operation)
    ? [supplierName, leadDays && t('routing.summary.leadDays', { days: leadDays })]
    : [
        setupMinutes && t('routing.summary.setup', { minutes: setupMinutes }),
        places.map(({ label }) => label).join(t('user.nameSeparator')),
        !isLast && batch && t('routing.summary.batch', { pieces: batch }),
        operation.firstPiece && t('routing.field.firstPiece'),
      ];
  const text = [...own, !isLast && operation.inspected && t('routing.field.inspected')].filter(Boolean).join(' · ');
  return text ? <div className="routing-note muted">{text}</div> : null;
}

interface Props extends RoutingProps {
  /** The last operation passes nothing on, and its lots are always inspected. */
  isLast: boolean;
  /** It has begun, so it can be neither sent out nor taken back in. */
  begun?: boolean;
}

/** All of an operation besides its name and its cycle time. */
export function RoutingFields({ isLast, begun, ...props }: Props) {
  const t = useT();
  const prefix = useId();
  const { operation, onChange } = props;
  const outsourced = isOutsourced(operation);

  const labelled = (name: keyof typeof routingForm.shape, control: (id: string) => ReactNode) => (
    <div className="routing-field" data-field={name}>
      <label htmlFor={prefix + name}>{t.field('routing', name)}</label>
      {control(prefix + name)}
    </div>
  );
  const figure = (name: Exclude<Figure, 'seconds'>, suffix: string, placeholder?: string) =>
    labelled(name, (id) => <FigureInput {...props} id={id} name={name} suffix={suffix} placeholder={placeholder} />);
  const tick = (name: 'firstPiece' | 'inspected') => (
    <Checkbox checked={operation[name]} onChange={({ target }) => onChange({ [name]: target.checked })}>
      {t(`routing.field.${name}`)}
    </Checkbox>
  );

  function setOutsourced(on: boolean) {
    // A wrong figure would be refused while its box is out of sight.
    const wrong = (Object.keys(figures) as Figure[]).filter((name) => isWrong(operation, name));
    const supplier = on ? { supplierId: undefined, supplierName: '' } : { supplierId: null, supplierName: null };
    onChange({ ...Object.fromEntries(wrong.map((name) => [name, 0])), ...supplier });
  }

  return (
    <div className="routing-fields" role="group" aria-label={operation.name}>
      {outsourced ? (
        <>
          {labelled('supplierName', (id) => (
            <NameInput
              id={id}
              from={suppliers.options}
              placeholder={t('routing.chooseSupplier')}
              value={operation.supplierName}
              onChange={(supplierName) => onChange({ supplierId: undefined, supplierName })}
            />
          ))}
          {figure('leadDays', t('routing.days'))}
          {operation.price !== null && figure('price', t('routing.yuanEach'))}
        </>
      ) : (
        <>
          {figure('setupMinutes', t('routing.minutes'))}
          {labelled('machineGroupId', (id) => (
            <Picker
              id={id}
              from={machineGroupOptions}
              value={operation.machineGroupId}
              onChange={(chosen) => onChange({ machineGroupId: [chosen].flat()[0] ?? null })}
            />
          ))}
          {labelled('machineIds', (id) => (
            <Picker
              multiple
              id={id}
              from={routing.machines}
              placeholder={t(operation.machineGroupId ? 'routing.onlyGroup' : 'routing.anyMachine')}
              value={operation.machineIds}
              onChange={(chosen) => onChange({ machineIds: [chosen ?? []].flat() })}
            />
          ))}
          {!isLast && figure('batch', t('routing.pieces'), t('routing.wholeOrder'))}
        </>
      )}
      <div className="routing-ticks">
        <Checkbox checked={outsourced} disabled={begun} onChange={({ target }) => setOutsourced(target.checked)}>
          {t('routing.outsourced')}
        </Checkbox>
        {!outsourced && tick('firstPiece')}
        {!isLast && tick('inspected')}
      </div>
    </div>
  );
}
