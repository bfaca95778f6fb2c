import { checkResults, checks, type CheckRow, type Measurement } from '@shared/production/checks';
import { isGoodBad, judge, limitsText, tally } from '@shared/production/tolerances';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { Facts, type Fact } from '@renderer/kit/record/Facts';
import { useT } from '@renderer/state/i18n';
import './checks.css';

/** More pieces than this would not fit across the paper, and go on in a further table. */
const samplesAcross = 5;

function Values({ measurements, samples }: { measurements: Measurement[]; samples: number[] }) {
  const t = useT();
  function cell(row: Measurement, sample: number) {
    const value = row.values[sample] ?? '';
    const isOut = judge(row, value)?.isGood === false;
    const shown = value && isGoodBad(row) ? t(isOut ? 'check.finding.bad' : 'check.finding.good') : value;
    return (
      <td key={sample} className="check-sheet-value" data-out={isOut}>
        {isOut ? `${shown} ✗` : shown || '-'}
      </td>
    );
  }
  function verdictOf(row: Measurement) {
    const { badSamples, unmeasured } = tally([{ ...row, values: samples.map((sample) => row.values[sample] ?? '') }]);
    return unmeasured ? t('check.sheet.unmeasured') : t(badSamples ? 'check.finding.bad' : 'check.finding.good');
  }
  return (
    <table>
      <thead>
        <tr>
          <th>#</th>
          <th>{t('dimension.field.name')}</th>
          <th>{t('dimension.field.tolerance')}</th>
          <th>{t('dimension.field.gauge')}</th>
          {samples.map((sample) => (
            <th key={sample}>{t('check.piece', { number: sample + 1 })}</th>
          ))}
          <th>{t('check.field.result')}</th>
        </tr>
      </thead>
      <tbody>
        {measurements.map((row, index) => (
          // oxlint-disable-next-line react/no-array-index-key -- a line is known by its place alone
          <tr key={index}>
            <td className="check-sheet-value">{index + 1}</td>
            <td>{row.name}</td>
            <td>
              {row.tolerance}
              {!isGoodBad(row) && <small>{`${limitsText(row)} ${row.unit}`}</small>}
            </td>
            <td>{row.gauge}</td>
            {samples.map((sample) => cell(row, sample))}
            <td className="check-sheet-value">{verdictOf(row)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Sheet({ check, title }: { check: CheckRow; title: string }) {
  const t = useT();
  const { id, kind, result, measurements, concession, voided, voidReason, checkedAt, bookedAt } = check;
  const facts = (...names: (keyof CheckRow)[]) =>
    names.map((name): Fact => [t.field('check', name), check[name] as string]);
  const samples = Array.from({ length: Math.max(measurements[0]?.values.length ?? 0, 1) }, (_, sample) => sample);
  const tables = [samples.slice(0, samplesAcross), samples.slice(samplesAcross)].filter((some) => some.length > 0);
  return (
    <article className="check-sheet">
      <header>
        <h2>{title}</h2>
        <span>{t('check.sheet.number', { id })}</span>
      </header>
      {voided && <p className="check-sheet-result">{t('check.sheet.voided', { reason: voidReason })}</p>}
      <Facts
        facts={[
          ...facts(
            'partName',
            'drawingNumber',
            'revision',
            'orderCode',
            'customer',
            'lotCode',
            'operation',
            'machineName',
          ),
          ...(kind === 'firstPiece' ? [] : facts('quantity', 'accepted', 'rework', 'rejected', 'defects')),
          ...facts('checkedAt', 'actorName'),
          [t('check.field.bookedAt'), bookedAt !== checkedAt && bookedAt],
        ]}
        note={check.note}
      />
      {measurements.length > 0 &&
        tables.map((some) => <Values key={some[0]} measurements={measurements} samples={some} />)}
      {result && (
        <p className="check-sheet-result">
          {t('check.sheet.result', { result: { key: checkResults.label(result) } })}
          {concession && <span>{t('check.sheet.concession', { reason: concession })}</span>}
        </p>
      )}
      <footer>
        <span>{t('productionOrder.sheet.inspector')}</span>
        <span>{t('productionOrder.sheet.operator')}</span>
        <span>{t('check.sheet.approved')}</span>
      </footer>
    </article>
  );
}

/** A check as a first-piece report or an inspection report. */
export function CheckSheet({ id, kind }: Pick<CheckRow, 'id' | 'kind'>) {
  const t = useT();
  const query = useRead(checks.get, { id }, { quiet: true });
  const title = t(kind === 'firstPiece' ? 'check.sheet.firstPiece' : 'check.sheet.inspection');
  return (
    <PrintDialog title={title} disabled={!query.data}>
      <Loaded query={query}>{(check) => <Sheet check={check} title={title} />}</Loaded>
    </PrintDialog>
  );
}
