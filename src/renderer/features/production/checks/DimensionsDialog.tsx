import { ArrowUpOutlined, DeleteOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Checkbox, Tabs } from 'antd';
import { useState, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import type { Received } from '@shared/core/api/route';
import { dimensions, mostDimensions } from '@shared/production/dimensions';
import { isGoodBad, limitsText, readTolerance } from '@shared/production/tolerances';
import { useRead } from '@renderer/api/queries';
import type { Action } from '@renderer/kit/actions/action';
import { Dialog } from '@renderer/kit/Dialog';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Failure, Loading } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import './checks.css';

type Part = Received<typeof dimensions.ofPart>;

interface Line {
  name: string;
  tolerance?: string | null;
  goodBad?: boolean;
  unit?: string | null;
  gauge?: string | null;
}
type Lists = { id: number; dimensions: Line[] }[];

const isBlank = ({ name, tolerance, gauge }: Line) => !`${name}${tolerance ?? ''}${gauge ?? ''}`.trim();
const readsAsGoodBad = (tolerance: string) => {
  const read = readTolerance(tolerance);
  return !('problem' in read) && isGoodBad(read);
};

/** What the typed tolerance is taken to mean. */
function Meaning({ line }: { line: Line }) {
  const t = useT();
  if (isBlank(line)) return null;
  const read = line.goodBad ? { low: null, high: null } : readTolerance(line.tolerance ?? '');
  if ('problem' in read) return <small className="check-problem">{t(`dimension.error.reading.${read.problem}`)}</small>;
  return <small className="muted">{limitsText(read) || t('dimension.judgedGoodBad')}</small>;
}

const widths = { name: 50, tolerance: 60, unit: 10, gauge: 50 } as const;

function Lines({ lines: given, onChange }: { lines: Line[]; onChange: (lines: Line[]) => void }) {
  const t = useT();
  const lines = given.length > 0 ? given : [{ name: '' }];
  const isFull = lines.length >= mostDimensions;
  const add = () => onChange([...lines, { name: '' }]);

  /** Enter goes to the next box, and from the last to a new line. */
  function moveOnEnter(event: KeyboardEvent<HTMLElement>) {
    const { key, target, currentTarget, nativeEvent } = event;
    if (key !== 'Enter' || nativeEvent.isComposing || !(target instanceof HTMLInputElement)) return;
    event.preventDefault();
    const boxes = () => [...currentTarget.querySelectorAll<HTMLInputElement>('input.check-box')];
    const next = boxes().indexOf(target) + 1;
    if (next === boxes().length && !isFull) flushSync(add);
    if (next > 0) boxes()[next]?.focus();
  }

  return (
    <div className="check-grid dimension-lines" onKeyDown={moveOnEnter}>
      <table>
        <thead>
          <tr>
            {(['name', 'tolerance', 'unit', 'gauge', 'goodBad'] as const).map((name) => (
              <th key={name} data-column={name}>
                {t(`dimension.field.${name}`)}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {lines.map((line, index) => {
            const number = index + 1;
            const change = (changes: Partial<Line>) => onChange(lines.with(index, { ...line, ...changes }));
            const labelOf = (name: keyof Line) =>
              t('dimension.ofLine', { field: t(`dimension.field.${name}`), number });
            const box = (name: keyof typeof widths) => (
              <input
                className="check-box"
                data-reads-scans
                aria-label={labelOf(name)}
                autoComplete="off"
                maxLength={widths[name]}
                placeholder={index === 0 && isBlank(line) ? t(`dimension.example.${name}`) : undefined}
                value={line[name] ?? ''}
                onChange={({ target }) => change({ [name]: target.value })}
              />
            );
            const isPlain = !isBlank(line) && readsAsGoodBad(line.tolerance ?? '');
            return (
              // oxlint-disable-next-line react/no-array-index-key -- a line is known by its place alone
              <tr key={index}>
                <td>{box('name')}</td>
                <td>
                  {box('tolerance')}
                  <Meaning line={line} />
                </td>
                <td>{box('unit')}</td>
                <td>{box('gauge')}</td>
                <td>
                  <Checkbox
                    aria-label={labelOf('goodBad')}
                    checked={isPlain || !!line.goodBad}
                    disabled={isPlain}
                    onChange={({ target }) => change({ goodBad: target.checked })}
                  />
                </td>
                <td>
                  <Button
                    type="text"
                    icon={<ArrowUpOutlined aria-hidden />}
                    aria-label={t('dimension.moveUp', { number })}
                    disabled={index === 0}
                    onClick={() => onChange(lines.toSpliced(index, 1).toSpliced(index - 1, 0, line))}
                  />
                  <Button
                    type="text"
                    danger
                    icon={<DeleteOutlined aria-hidden />}
                    aria-label={t('dimension.remove', { number })}
                    onClick={() => onChange(lines.toSpliced(index, 1))}
                  />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <Button icon={<PlusOutlined aria-hidden />} disabled={isFull} onClick={add}>
        {t('dimension.add')}
      </Button>
    </div>
  );
}

interface ListsProps {
  id?: string;
  part: Part;
  firstId?: number;
  value?: Lists;
  onChange?: (lists: Lists) => void;
}

function ListsInput({ id, part: { operations }, firstId, value = [], onChange }: ListsProps) {
  const t = useT();
  const [shownId, setShownId] = useState(firstId ?? operations[0]?.id);
  const index = operations.findIndex((one) => one.id === shownId);
  const [operation, list] = [operations[index], value[index]];
  const tabs = operations.map((one, at) => {
    const count = value[at]?.dimensions.filter((line) => !isBlank(line)).length;
    return { key: String(one.id), label: `${at + 1}. ${one.name}${count ? ` (${count})` : ''}` };
  });
  if (!operation || !list) return null;
  const uses = [
    operation.firstPiece && t('dimension.use.firstPiece'),
    index === operations.length - 1 ? t('dimension.use.lot') : operation.inspected && t('dimension.use.between'),
  ].filter(Boolean);
  return (
    <div id={id}>
      {tabs.length > 1 && <Tabs activeKey={String(shownId)} items={tabs} onChange={(key) => setShownId(Number(key))} />}
      <p className="muted">
        {uses.length > 0 ? t('dimension.usedAt', { uses: uses.join(t('common.separator')) }) : t('dimension.unused')}
      </p>
      <Lines
        lines={list.dimensions}
        onChange={(lines) => onChange?.(value.with(index, { ...list, dimensions: lines }))}
      />
    </div>
  );
}

function DimensionsForm({ part: read, operationId }: { part: Part; operationId?: number }) {
  const t = useT();
  // The version that was shown is the one that is sent.
  const [part] = useState(read);
  const operations = part.operations.map(({ id, dimensions: stored }) => ({
    id,
    dimensions: stored.map((one): Line => ({ ...one, goodBad: isGoodBad(one) && !readsAsGoodBad(one.tolerance) })),
  }));
  // A line without a name goes by its tolerance, as on a drawing.
  const named = (line: Line) => ({ ...line, name: line.name.trim() || (line.tolerance ?? '').slice(0, widths.name) });
  return (
    <DialogForm
      route={dimensions.save}
      width={940}
      title={`${t('dimension.title')} · ${part.name} ${part.drawingNumber} ${part.revision}`}
      initial={{ partId: part.id, version: part.version, operations }}
      toInput={(values) => ({
        ...values,
        operations: values.operations?.map((one) => ({
          ...one,
          dimensions: one.dimensions.filter((line) => !isBlank(line)).map(named),
        })),
      })}
      fields={(field) => [
        field.custom('operations', <ListsInput part={part} firstId={operationId} />, {
          label: '',
          wide: true,
          hint: t('dimension.hint'),
        }),
      ]}
      success={() => t('kit.edited')}
    />
  );
}

function DimensionsDialog({ partId, operationId }: { partId: number; operationId?: number }) {
  const t = useT();
  const query = useRead(dimensions.ofPart, { id: partId }, { quiet: true });
  const { data, error, isFetchedAfterMount } = query;
  if (data && isFetchedAfterMount) return <DimensionsForm part={data} operationId={operationId} />;
  return (
    <Dialog title={t('dimension.title')} footer={null}>
      {error ? <Failure message={error.message} onRetry={() => query.refetch()} /> : <Loading />}
    </Dialog>
  );
}

/** Opens what is to be measured on each operation of a part. */
export function useDimensionsAction() {
  const t = useT();
  const { show } = usePage();
  return (partId: number, operationId?: number): Action => ({
    label: t('dimension.title'),
    permission: dimensions.save.permission,
    run: () => show(<DimensionsDialog partId={partId} operationId={operationId} />),
  });
}
