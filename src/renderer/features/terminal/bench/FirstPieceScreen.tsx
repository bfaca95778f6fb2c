// The operator's side of a first piece: asking for it, and what came of it.
import { useState } from 'react';
import { useParams } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import type { Measurement } from '@shared/production/checks';
import { isGoodBad, judge, limitsText } from '@shared/production/tolerances';
import { submit, useRead } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/Loaded';
import { showResult } from '../kit/Result';
import { Row } from '../kit/Row';
import { Screen, useBack } from '../kit/Screen';
import { routes } from './routes';
import { dotted, firstPieceTones, shortTime } from './words';
import './bench.css';

function Measured({ row }: { row: Measurement }) {
  const values = row.values.filter(Boolean).map((value) => {
    const shown = isGoodBad(row) ? t(value === 'good' ? 'check.finding.good' : 'check.finding.bad') : value;
    return judge(row, value)?.isGood ? shown : t('check.valueOut', { value: shown });
  });
  const isOut = row.values.some((value) => judge(row, value)?.isGood === false);
  return (
    <Row
      title={row.name}
      detail={`${limitsText(row) || row.tolerance} ${row.unit}`}
      end={values.length > 0 && <span className={`tag lines ${isOut ? 'bad' : 'good'}`}>{values.join('\n')}</span>}
    />
  );
}

function State({ job, firstPiece }: Received<typeof routes.firstPiece>) {
  if (!firstPiece) return <p className="empty">{t('firstPiece.error.notNeeded', { operation: job.operation })}</p>;
  const { state, at, by, note, afterToolChange, measurements } = firstPiece;
  return (
    <>
      <p className="muted">{dotted(job.partName, job.operation, job.machineName)}</p>
      <div className={`note stack ${firstPieceTones[state]}`} role="status">
        <h2>{t(`bench.firstPiece.state.${state}`)}</h2>
        <p>{t(afterToolChange ? 'bench.firstPiece.afterChange' : `bench.firstPiece.next.${state}`)}</p>
        {note && <b>{note}</b>}
        {at && <p>{dotted(by, shortTime(at))}</p>}
      </div>
      {measurements.map((row, index) => (
        // oxlint-disable-next-line react/no-array-index-key -- a check's copy of its dimensions has no ids
        <Measured key={index} row={row} />
      ))}
    </>
  );
}

export default function FirstPieceScreen() {
  const leave = useBack();
  const read = useRead(routes.firstPiece, { id: Number(useParams().planId) });
  const [changed, setChanged] = useState<string>();
  const state = read.data?.firstPiece?.state;
  const hasPassed = state === 'passed' || state === 'concession';
  const again = hasPassed && changed !== undefined;

  async function ask() {
    if (!read.data) return;
    const { stepId, machineId } = read.data.job;
    await submit(routes.ask, { stepId, machineId, again, note: again ? changed : '' });
    showResult({ tone: 'good', title: t('firstPiece.asked') });
    leave();
  }
  const footer =
    hasPassed && !again ? (
      <Button onClick={() => setChanged('')}>{t('firstPiece.askAgain')}</Button>
    ) : (
      <Button tone="primary" onClick={ask}>
        {t('firstPiece.ask')}
      </Button>
    );
  return (
    <Screen
      title={t('firstPiece.check')}
      back={again ? () => setChanged(undefined) : true}
      footer={state && state !== 'asked' && footer}
    >
      {again ? (
        <>
          <p className="note warn">{t('firstPiece.askAgainLead')}</p>
          <label>
            {t('firstPiece.whatChanged')}
            <input maxLength={200} value={changed} onChange={({ target }) => setChanged(target.value)} />
          </label>
        </>
      ) : (
        <Loaded read={read}>{(data) => <State {...data} />}</Loaded>
      )}
    </Screen>
  );
}
