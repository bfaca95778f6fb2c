import { useParams } from 'react-router-dom';
import type { ListedTool } from '@shared/terminal/tools';
import { useRead } from '../api/queries';
import { useCan } from '../api/session';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Loaded } from '../kit/Loaded';
import { Row } from '../kit/Row';
import { Screen } from '../kit/Screen';
import { routes } from './routes';
import { DueTag, dotted, nameOf } from './words';

function lifeOf({ due }: ListedTool) {
  if (!due) return '';
  const { state, piecesLeft, timeLeft } = due;
  if (state === 'lasts' || state === 'noLife' || state === 'notIssued') return t(`bench.due.${state}`);
  const pieces = Math.abs(piecesLeft ?? 0);
  return state === 'overdue' ? t('bench.due.over', { pieces }) : dotted(t('bench.due.left', { pieces }), timeLeft);
}

export default function ToolListScreen() {
  const id = Number(useParams().planId);
  const read = useRead(routes.tools, { id });
  const finds = useCan()('cutter:counter:view');
  return (
    <Screen
      title={t('bench.list.title')}
      back
      footer={
        finds && (
          <Button icon="search" to={`/find-tool?job=${id}`}>
            {t('bench.list.another')}
          </Button>
        )
      }
    >
      <Loaded read={read}>
        {({ job, lines }) => (
          <>
            <p className="muted">{dotted(job.partName, job.operation, job.machineName)}</p>
            {lines.length === 0 && <p className="empty">{t('bench.list.empty')}</p>}
            {lines.map((line) => (
              <Row
                key={line.id}
                title={`${line.station} ${nameOf(line)}${line.mounted > 1 ? ` × ${line.mounted}` : ''}`}
                detail={dotted(lifeOf(line), line.note) || line.brandName}
                end={<DueTag line={line} />}
                to={finds ? `/tool/${line.productId}?job=${id}&mounted=${line.mounted}` : undefined}
              />
            ))}
            {lines.some(({ due }) => due && due.piecesLeft !== null) && <p className="muted">{t('bench.list.asOf')}</p>}
          </>
        )}
      </Loaded>
    </Screen>
  );
}
