import { Alert, Button, Flex } from 'antd';
import { partRequestStatuses } from '@shared/production/flow';
import { partRequests, type PartRequestRow } from '@shared/production/part-requests';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import type { Cells } from '@renderer/kit/list/DataTable';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Facts } from '@renderer/kit/record/Facts';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { demandFacts, DueDate, PartCell } from '../orders/demand';
import { TracedHistory } from '../orders/TracedHistory';
import { orderCell } from '../plans/cells';
import { usePartRequestActions } from './part-request-actions';

function PartRequestDrawer({ id, code }: { id: number; code: string }) {
  const t = useT();
  const query = useRead(partRequests.get, { id });
  const actionsOf = usePartRequestActions();
  const actions = query.data ? actionsOf(query.data) : [];
  const title = (
    <Flex gap={8} align="center">
      {code}
      {query.data && <StatusTag choices={partRequestStatuses} value={query.data.status} />}
    </Flex>
  );
  return (
    <Drawer title={title} footer={actions.length > 0 && <ActionButtons actions={actions} />}>
      <Loaded query={query}>
        {(request) => {
          const { status, sendBackReason: reason, orderId, note, timeline } = request;
          const order = orderId && orderCell(request);
          const facts = demandFacts(request, t, <DueDate demand={request} />);
          return (
            <Flex vertical gap={12}>
              {status === 'sentBack' && (
                <Alert type="warning" showIcon title={t('productionWorkOrder.sentBackBecause', { reason })} />
              )}
              <Facts facts={[...facts, [t('productionWorkOrder.field.orderCode'), order]]} note={note} />
              <TracedHistory entries={timeline} />
            </Flex>
          );
        }}
      </Loaded>
    </Drawer>
  );
}

/** A part request's number, which opens its details. */
export function PartRequestLink({ id, code }: Pick<PartRequestRow, 'id' | 'code'>) {
  const { show } = usePage();
  return (
    <Button
      type="link"
      size="small"
      className="demand-link"
      onClick={() => show(<PartRequestDrawer id={id} code={code} />)}
    >
      {code}
    </Button>
  );
}

export const partRequestCells: Cells<PartRequestRow> = {
  code: ({ id, code }) => <PartRequestLink id={id} code={code} />,
  partName: (request) => <PartCell demand={request} />,
  dueDate: (request) => <DueDate demand={request} />,
  // A request that was sent back has no order, so the reason takes its place.
  orderCode: ({ orderId, orderCode, sendBackReason }) =>
    orderId ? (
      orderCell({ orderId, orderCode })
    ) : (
      <span className="muted" title={sendBackReason}>
        {sendBackReason || '-'}
      </span>
    ),
};
