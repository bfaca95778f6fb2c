import { Alert, Descriptions, Flex } from 'antd';
import type { Received } from '@shared/core/api/route';
import { records, type ToolRecord } from '@shared/crib/records';
import { returnReasons, toolActions, toolStatuses } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { formatMoney } from '@renderer/kit/format';
import { History } from '@renderer/kit/History';
import { RowCell } from '@renderer/kit/list/Cell';
import { Loaded } from '@renderer/kit/Loaded';
import { joined } from '@renderer/kit/phrases';
import { NameIn } from '@renderer/kit/RecordLink';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { moveCells, placeNameCell } from '@renderer/features/stock/ledger/PlaceName';
import { MovementLink } from './drawer-links';
import { movementWear } from './movement-wear';
import { useRecordActions } from './record-actions';

type Step = Received<typeof records.get>['history'][number];

function Facts({ record }: { record: ToolRecord }) {
  const t = useT();
  const items = records.list.table.columns.flatMap((column) => {
    const { key } = column;
    const value = record[key as keyof ToolRecord];
    if (key === 'code' || value === null || value === '') return [];
    const children = key === 'placeName' ? placeNameCell(record) : <RowCell column={column} row={record} />;
    return { key, label: t.field('record', key), children };
  });
  return <Descriptions size="small" column={2} items={items} />;
}

function StepHeading({ step: { id, action, toStatus, voided } }: { step: Step }) {
  const t = useT();
  return (
    <Flex gap={8} align="center">
      <MovementLink id={id}>{t(toolActions.label(action))}</MovementLink>
      {voided ? (
        <ColourTag colour="red">{t('movement.voided')}</ColourTag>
      ) : (
        <StatusTag choices={toolStatuses} value={toStatus} />
      )}
    </Flex>
  );
}

export default function RecordDrawer({ code }: { code: string }) {
  const t = useT();
  const actionsOf = useRecordActions();
  const query = useRead(records.get, { code }, { quiet: true });
  function particulars(step: Step) {
    const { fromName, toName, machineName, reason, charge, note } = step;
    const places = [fromName && fromName !== toName && moveCells.fromName(step), toName && moveCells.toName(step)];
    return joined([
      places.some(Boolean) && joined(places, ' → '),
      machineName && <NameIn row={step} field="machineName" />,
      reason && t(returnReasons.label(reason)),
      movementWear(step, t),
      charge !== 0 && t('record.charged', { amount: formatMoney(charge) }),
      note,
    ]);
  }

  return (
    <Drawer size={680} title={code} extra={query.data && <ActionButtons actions={actionsOf(query.data)} />}>
      <Loaded query={query}>
        {(record) => (
          <>
            {record.frozen && <Alert type="warning" showIcon title={t('record.frozen')} style={{ marginBottom: 12 }} />}
            <Facts record={record} />
            <History
              entries={record.history.map((step) => ({
                id: step.id,
                at: step.occurredAt,
                who: step.actorName,
                whoId: step.actorId,
                what: <StepHeading step={step} />,
                note: particulars(step),
              }))}
            />
          </>
        )}
      </Loaded>
    </Drawer>
  );
}
