// What a job's screen shows of its first piece, drawings and tools. What the job has none of stays out of sight.
import { useRead } from '../api/queries';
import { useCan } from '../api/session';
import { t } from '../api/texts';
import { Row } from '../kit/Row';
import { routes } from './routes';
import { DueTag, dotted, firstPieceTones, isDue, nameOf } from './words';

export function FirstPieceRow({ planId }: { planId: number }) {
  const firstPiece = useRead(routes.firstPiece, { id: planId }).data?.firstPiece;
  if (!firstPiece) return null;
  const { state } = firstPiece;
  return (
    <Row
      icon="gauge"
      title={t('bench.firstPiece.title')}
      detail={firstPieceTones[state] !== 'good' && t('bench.firstPiece.blocks')}
      end={<span className={`tag ${firstPieceTones[state]}`}>{t(`bench.firstPiece.state.${state}`)}</span>}
      to={`/first-piece/${planId}`}
    />
  );
}

export function PaperRows({ job }: { job: { id: number; orderId: number; stepId: number } }) {
  const can = useCan();
  const { id, orderId, stepId } = job;
  const files = useRead(routes.files, { id: orderId }).data?.files ?? [];
  const lines = useRead(routes.tools, { id }).data?.lines ?? [];
  const due = lines.filter(isDue).sort((a, b) => (a.due?.piecesLeft ?? 0) - (b.due?.piecesLeft ?? 0));
  return (
    <>
      {files.some((file) => !file.withdrawnAt && file.stepIds.includes(stepId)) && (
        <Row icon="drawing" title={t('bench.drawing.title')} to={`/drawing/${orderId}/${stepId}`} />
      )}
      {lines.length > 0 ? (
        <Row
          icon="tool"
          title={t('bench.list.title')}
          detail={due[0] && dotted(`${due[0].station} ${nameOf(due[0])}`, ...due.slice(1).map((one) => one.station))}
          end={due[0] && <DueTag line={due[0]} />}
          to={`/tool-list/${id}`}
        />
      ) : (
        can('cutter:counter:view') && <Row icon="tool" title={t('bench.find.forJob')} to={`/find-tool?job=${id}`} />
      )}
    </>
  );
}
