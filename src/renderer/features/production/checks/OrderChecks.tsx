import { checks } from '@shared/production/checks';
import { firstPieces, firstPieceStates, type StatedSetUp } from '@shared/production/first-pieces';
import type { ProductionOrderDetails } from '@shared/production/orders';
import { useRead } from '@renderer/api/queries';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { Panel } from '@renderer/kit/Panel';
import { RecordList } from '@renderer/kit/record/RecordList';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { checkCells, useCheckActions } from './check-actions';
import { sinceOf, useAskAction } from './FirstPieceState';
import './checks.css';

function FirstPieces({ setUps }: { setUps: StatedSetUp[] }) {
  const t = useT();
  const asking = useAskAction();
  const { checkFirstPiece } = useCheckActions();
  return (
    <Panel title={t('firstPiece.title')} className="record-wide">
      {setUps.map((setUp) => (
        <div key={`${setUp.stepId}/${setUp.machineId}`} className="first-piece-state">
          <span>
            {`${setUp.operation} · ${setUp.machineName} `}
            <StatusTag choices={firstPieceStates} value={setUp.state} />
            <small className="muted">{sinceOf(setUp)}</small>
          </span>
          <RowActions actions={[checkFirstPiece(setUp), asking(setUp)]} />
        </div>
      ))}
    </Panel>
  );
}

/** An order's first pieces, its pieces that wait between operations, and its checks. Each shows only if there are any. */
export function OrderChecks({ order: { id, open, own, steps } }: { order: ProductionOrderDetails }) {
  const t = useT();
  const { onHeld, print, voidCheck } = useCheckActions();
  const enabled = open && steps.some(({ firstPiece }) => firstPiece);
  const { data: setUps = [] } = useRead(firstPieces.ofOrder, { id }, { enabled, quiet: true });
  return (
    <>
      {enabled && setUps.length > 0 && <FirstPieces setUps={setUps} />}
      {steps.some(({ inspected, rework }) => inspected || rework > 0) && (
        <RecordList
          wide
          title={t('check.between')}
          source={checks.between}
          filters={{ orderId: id }}
          all={{ to: 'quality', filters: { view: 'between' } }}
          columns={['operation', 'machineName', 'madeAt', 'awaiting', 'rework']}
          rowActions={onHeld}
        />
      )}
      <RecordList
        wide
        most={10}
        title={t('check.title')}
        source={checks.list}
        filters={{ orderId: id }}
        all={{ to: 'quality', filters: { view: 'checks' } }}
        columns={['checkedAt', 'kind', 'operation', 'machineName', 'result', 'quantity', 'defects', 'actorName']}
        sparse={['defects']}
        cells={checkCells}
        rowActions={(check) => [print(check), open && own && voidCheck(check)]}
      />
    </>
  );
}
