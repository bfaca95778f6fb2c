import { CheckOutlined, CloseOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Radio } from 'antd';
import { useState, type KeyboardEvent } from 'react';
import { mostSamples, type Dimension } from '@shared/production/dimensions';
import { findings, isGoodBad, judge, limitsText } from '@shared/production/tolerances';
import { useT } from '@renderer/state/i18n';
import './checks.css';

/** `key` outlasts an edit of the list, which gives each dimension a new id. */
export type Typed = { dimensionId: number; key?: string; values: string[] }[];

/** Each dimension with what has been typed for it. */
export const withValues = (dimensions: readonly Dimension[], typed: Typed = []) =>
  dimensions.map((dimension, index) => {
    const { id: dimensionId, name } = dimension;
    const key = `${dimensions.slice(0, index).filter((one) => one.name === name).length}:${name}`;
    return { ...dimension, dimensionId, key, values: typed.find((one) => one.key === key)?.values ?? [] };
  });

export const asMeasured = (rows: ReturnType<typeof withValues>) =>
  rows.map(({ dimensionId, key, values }) => ({ dimensionId, key, values }));

/** Enter goes down one piece's values, then to the next piece, and from the last to the rest of the form. */
function moveOnEnter(event: KeyboardEvent<HTMLElement>, endsForm?: boolean) {
  const { key, target, currentTarget, nativeEvent } = event;
  if (key !== 'Enter' || nativeEvent.isComposing || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const place = Number(target.closest<HTMLElement>('[data-place]')?.dataset.place);
  const next = currentTarget.querySelector<HTMLInputElement>(`[data-place="${place + 1}"] input`);
  const controls = [...(target.form?.elements ?? [])];
  const rest = controls.slice(controls.indexOf(target)).filter((control) => !currentTarget.contains(control));
  const control = next ?? rest.find((one) => one.matches(endsForm ? '[type=submit]' : 'input'));
  if (control instanceof HTMLElement) control.focus();
  if (control instanceof HTMLInputElement) control.select();
}

interface ValueProps {
  dimension: Dimension;
  label: string;
  value: string;
  onChange: (value: string) => void;
}

function Value({ dimension, label, value, onChange }: ValueProps) {
  const t = useT();
  const judged = judge(dimension, value);
  const verdict = judged ? (judged.isGood ? 'good' : 'bad') : value.trim() && 'unread';
  return (
    <div className="measure-value" data-verdict={verdict}>
      {isGoodBad(dimension) ? (
        <Radio.Group
          aria-label={label}
          value={value}
          options={findings.map((one) => ({ value: one, label: t(`check.finding.${one}`) }))}
          onChange={({ target }) => onChange(target.value as string)}
        />
      ) : (
        <>
          <input
            aria-label={label}
            // A digital gauge types its value and Enter as fast as a scanner.
            data-reads-scans
            aria-invalid={verdict === 'unread'}
            autoComplete="off"
            inputMode="decimal"
            maxLength={20}
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
          {verdict === 'good' && <CheckOutlined aria-label={t('check.within')} />}
          {verdict === 'bad' && <CloseOutlined aria-label={t('check.out')} />}
          {verdict === 'unread' && <b title={t('check.unread')}>?</b>}
        </>
      )}
    </div>
  );
}

interface Props {
  id?: string;
  dimensions: readonly Dimension[];
  /** Nothing else needs filling in, so the last Enter goes to the form's button. */
  endsForm?: boolean;
  value?: Typed;
  onChange?: (typed: Typed) => void;
}

/** A line for each dimension and a column for each sample piece. A value turns green or red as it is typed. */
export function MeasureGrid({ id, dimensions, endsForm, value, onChange }: Props) {
  const t = useT();
  const [count, setCount] = useState(1);
  const samples = Array.from({ length: count }, (_, sample) => sample);
  const rows = withValues(dimensions, value);

  function change(index: number, sample: number, typed: string) {
    const changed = rows.map((row, at) =>
      at === index ? { ...row, values: samples.map((one) => (one === sample ? typed : (row.values[one] ?? ''))) } : row,
    );
    onChange?.(asMeasured(changed));
  }

  return (
    <>
      <div id={id} className="check-grid" onKeyDown={(event) => moveOnEnter(event, endsForm)}>
        <table>
          <thead>
            <tr>
              <th>{t('dimension.field.name')}</th>
              <th>{t('dimension.field.tolerance')}</th>
              {samples.map((sample) => (
                <th key={sample}>{count > 1 ? t('check.piece', { number: sample + 1 }) : t('check.field.measured')}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={row.key}>
                <th scope="row">
                  {row.name}
                  <small className="muted">{row.gauge}</small>
                </th>
                <td>
                  {row.tolerance}
                  <small className="muted">{`${limitsText(row)} ${isGoodBad(row) ? '' : row.unit}`}</small>
                </td>
                {samples.map((sample) => (
                  <td key={sample} data-place={sample * rows.length + index}>
                    <Value
                      dimension={row}
                      label={count > 1 ? `${row.name}, ${t('check.piece', { number: sample + 1 })}` : row.name}
                      value={row.values[sample] ?? ''}
                      onChange={(typed) => change(index, sample, typed)}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {count < mostSamples && (
        <Button type="link" size="small" icon={<PlusOutlined aria-hidden />} onClick={() => setCount(count + 1)}>
          {t('check.addPiece')}
        </Button>
      )}
    </>
  );
}
