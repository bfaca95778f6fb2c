import { Alert, Button, Flex } from 'antd';
import { partRequestStatuses } from '@shared/production/flow';
import { partRequests, type PartRequestRow } from '@shared/production/part-requests';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { TracedHistory } from '../orders/TracedHistory';
import { DueDate } from '../orders/demand-cells';
import { demandFacts, Facts } from '../orders/Facts';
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
        {(workOrder) => {
          const { status, sendBackReason: reason, orderId, orderCode, note, timeline } = workOrder;
          const order = orderId && (
            <PageLink to="productionOrder" filters={{ id: orderId }}>
              {orderCode}
            </PageLink>
          );
          const facts = demandFacts(workOrder, t, <DueDate demand={workOrder} />);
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

/** A work order's number, which opens its details. */
export function WorkOrderLink({ id, code }: Pick<PartRequestRow, 'id' | 'code'>) {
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
