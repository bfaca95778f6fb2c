import type { PartRequestRow } from '@shared/production/part-requests';
import type { Cells } from '@renderer/kit/list/DataTable';
import { PageLink } from '@renderer/kit/PageLink';
import { DueDate, PartCell } from '../orders/demand-cells';
import { WorkOrderLink } from './PartRequestDrawer';

export const partRequestCells: Cells<PartRequestRow> = {
  code: ({ id, code }) => <WorkOrderLink id={id} code={code} />,
  partName: (workOrder) => <PartCell demand={workOrder} />,
  dueDate: (workOrder) => <DueDate demand={workOrder} />,
  // In place of the order that it has not become: why not.
  orderCode: ({ orderId, orderCode, sendBackReason }) =>
    orderId ? (
      <PageLink to="productionOrder" filters={{ id: orderId }}>
        {orderCode}
      </PageLink>
    ) : (
      <span className="muted" title={sendBackReason}>
        {sendBackReason || '-'}
      </span>
    ),
};
