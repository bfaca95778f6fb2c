// The inspector's side of a first piece. The server works the result out again from the values.
import { useState } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import type { Dimension } from '@shared/production/dimensions';
import { findings, isGoodBad, judge, limitsText, tally } from '@shared/production/tolerances';
import { submit, useRead } from '../api/queries';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Icon } from '../kit/Icon';
import { Loaded } from '../kit/Loaded';
import { showResult } from '../kit/Result';
import { Screen, useBack } from '../kit/Screen';
import { Drawing } from './Drawing';
import { routes } from './routes';
import { dotted, wholeQueue } from './words';
import './bench.css';

type Request = Received<typeof routes.asked>['rows'][number];

/** As many as a row of buttons holds. */
const mostPieces = 5;

function Value({ row, value, onChange }: { row: Dimension; value: string; onChange: (value: string) => void }) {
  const judged = judge(row, value);
  const limits = `${limitsText(row) || row.tolerance} ${row.unit}`;
  const heading = (
    <span className="row-text">
      <span>
        <b>{row.name}</b> <span className="muted">{row.gauge}</span>
      </span>
      {limits}
    </span>
  );
  if (isGoodBad(row))
    return (
      <div className="card stack" role="group" aria-label={row.name}>
        {heading}
        <div className="side-by-side">
          {findings.map((finding) => (
            <Button
              key={finding}
              tone={value === finding ? finding : 'plain'}
              chosen={value === finding}
              onClick={() => onChange(value === finding ? '' : finding)}
            >
              {t(`check.finding.${finding}`)}
            </Button>
          ))}
        </div>
      </div>
    );
  return (
    <label className="card measured">
      {heading}
      <input
        // An iPhone's decimal keys have no minus.
        inputMode={Number(row.low ?? row.high) < 0 ? 'text' : 'decimal'}
        autoComplete="off"
        maxLength={20}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      {value.trim() && (
        <span className={`tag ${judged?.isGood ? 'good' : 'bad'}`}>
          {t(judged ? (judged.isGood ? 'check.within' : 'check.out') : 'check.unread')}
        </span>
      )}
    </label>
  );
}

function Form({ request, isWaiting }: { request: Request; isWaiting: boolean }) {
  const { orderId, stepId, machineId } = request;
  const leave = useBack();
  const [address, setAddress] = useSearchParams();
  const read = useRead(routes.dimensions, { orderId, stepId });
  const files = useRead(routes.files, { id: orderId }).data?.files ?? [];
  /** For each piece, by the dimension's id. */
  const [pieces, setPieces] = useState<Record<number, string>[]>([{}]);
  const [shown, setShown] = useState(0);
  const [note, setNote] = useState('');
  const [lacksNote, setLacksNote] = useState<'whyFailed' | 'whyPassed'>();
  // In the address, so that the phone's own Back leaves the drawing and keeps the values.
  if (address.has('drawing')) return <Drawing orderId={orderId} stepId={stepId} />;

  const rows = (read.data?.dimensions ?? []).map((row) => ({
    ...row,
    values: pieces.map((piece) => piece[row.id]?.trim() ?? ''),
  }));
  const { badSamples, unmeasured } = tally(rows);
  const isOut = badSamples > 0;
  const isUnread = !read.data || rows.some((row) => row.values.some((value) => value && !judge(row, value)));

  async function record(passed: boolean) {
    // A verdict that the values do not bear out needs its reason.
    if (passed === isOut && (!lacksNote || !note.trim())) return setLacksNote(passed ? 'whyPassed' : 'whyFailed');
    const measured = rows.map(({ id, values }) => ({ dimensionId: id, values }));
    const words = passed && isOut ? { concession: note } : { note };
    const { result } = await submit(routes.check, { stepId, machineId, measured, passed, ...words });
    showResult({
      tone: result === 'failed' ? 'bad' : 'good',
      title: t('firstPiece.recorded', { result: t(`check.result.${result}`) }),
      detail: dotted(request.machineName, request.partName),
    });
    leave();
  }

  const footer = (
    <>
      {lacksNote && (lacksNote === 'whyPassed') === isOut ? (
        <p className="note bad" role="alert">
          {t(`firstPiece.error.${lacksNote}`)}
        </p>
      ) : (
        unmeasured > 0 && <p className="muted">{t('firstPiece.outcome.left', { count: unmeasured })}</p>
      )}
      {lacksNote && (
        <input
          autoFocus
          aria-label={t('bench.checks.why')}
          maxLength={200}
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
      )}
      <div className="side-by-side">
        <Button tone={isOut ? 'bad' : 'plain'} disabled={isUnread} onClick={() => record(false)}>
          {t('bench.checks.fail')}
        </Button>
        <Button tone={isOut ? 'plain' : 'good'} disabled={isUnread || unmeasured > 0} onClick={() => record(true)}>
          {t(isOut ? 'firstPiece.state.concession' : 'bench.checks.pass')}
        </Button>
      </div>
    </>
  );
  const drawing = files.some((file) => !file.withdrawnAt && file.stepIds.includes(stepId)) && (
    <button type="button" onClick={() => setAddress({ drawing: '1' })}>
      <Icon name="drawing" />
      {t('bench.drawing.title')}
    </button>
  );
  return (
    <Screen title={request.machineName} back corner={drawing} footer={footer}>
      <div>
        <h2>{dotted(request.partName, request.operation)}</h2>
        <p className="muted">{dotted(request.orderCode, request.drawingNumber, request.revision, request.note)}</p>
      </div>
      {!isWaiting && <p className="note warn">{t('firstPiece.error.answered')}</p>}
      {pieces.length > 1 && (
        <div className="side-by-side">
          {pieces.map((_piece, index) => (
            // oxlint-disable-next-line react/no-array-index-key -- pieces are only ever added
            <Button key={index} chosen={index === shown} onClick={() => setShown(index)}>
              {pieces.length > 3 ? index + 1 : t('check.piece', { number: index + 1 })}
            </Button>
          ))}
        </div>
      )}
      <Loaded read={read}>
        {() =>
          rows.length === 0 ? (
            <p className="note">{t('bench.checks.noList')}</p>
          ) : (
            rows.map((row) => (
              <Value
                key={row.id}
                row={row}
                value={pieces[shown]?.[row.id] ?? ''}
                onChange={(value) =>
                  setPieces(pieces.map((piece, index) => (index === shown ? { ...piece, [row.id]: value } : piece)))
                }
              />
            ))
          )
        }
      </Loaded>
      {rows.length > 0 && pieces.length < mostPieces && (
        <Button
          onClick={() => {
            setShown(pieces.length);
            setPieces([...pieces, {}]);
          }}
        >
          {t('check.addPiece')}
        </Button>
      )}
      {!lacksNote && (
        <label>
          {t('bench.checks.note')}
          <input maxLength={200} value={note} onChange={({ target }) => setNote(target.value)} />
        </label>
      )}
    </Screen>
  );
}

export default function CheckScreen() {
  const { stepId, machineId } = useParams();
  const read = useRead(routes.asked, wholeQueue);
  const waiting = read.data?.rows.find((row) => `${row.stepId}` === stepId && `${row.machineId}` === machineId);
  // What is typed stays if a colleague answers the request meanwhile.
  const [request, setRequest] = useState(waiting);
  if (waiting && !request) setRequest(waiting);
  if (request) return <Form request={request} isWaiting={!!waiting} />;
  return (
    <Screen title={t('firstPiece.check')} back>
      <Loaded read={read}>{() => <p className="empty">{t('firstPiece.error.answered')}</p>}</Loaded>
    </Screen>
  );
}
