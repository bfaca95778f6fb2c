import { Descriptions, Flex } from 'antd';
import type { ReactNode } from 'react';
import { productTitle } from '@shared/catalogue/products';
import { columnBuilder } from '@shared/core/api/columns';
import type { Received } from '@shared/core/api/route';
import { documentKinds, movements, type MovementRow } from '@shared/crib/movements';
import { returnReasons, toolActions, toolStatuses, type ToolStatus } from '@shared/stock/tool-flow';
import { useRead } from '@renderer/api/queries';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatMoney } from '@renderer/kit/format';
import { PagedTable } from '@renderer/kit/list/PagedTable';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { PageLink } from '@renderer/kit/PageLink';
import { NameIn, RecordLink } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { orderCell } from '@renderer/features/production/plans/cells';
import { moveCells } from '@renderer/features/stock/ledger/PlaceName';
import { PostingNotice } from '@renderer/features/stock/ledger/posting';
import { MovementLink, ToolLink } from './drawer-links';
import { movementWear } from './movement-wear';

/** A movement's action. A voided one and its reversal link to each other. */
export function ActionCell({ movement: { action, wear, reversesId, voidedById } }: { movement: MovementRow }) {
  const t = useT();
  return (
    // Inline, so that the column can shrink to it.
    <Flex gap={6} align="center" style={{ display: 'inline-flex' }}>
      <StatusTag choices={toolActions} value={action} />
      {wear && <small className="muted">{movementWear({ action, wear }, t)}</small>}
      {voidedById !== null && <MovementLink id={voidedById}>{t('movement.voided')}</MovementLink>}
      {reversesId !== null && <MovementLink id={reversesId}>{t('movement.number', { id: reversesId })}</MovementLink>}
    </Flex>
  );
}

function VoidDialog({ movement }: { movement: MovementRow }) {
  const t = useT();
  const { id, action, quantity, fromName, toName, occurredAt, postedAt } = movement;
  return (
    <DialogForm
      compact
      route={movements.void}
      title={t('movement.voidTitle', { id })}
      okText={t('action.void')}
      lead={
        <>
          <strong>{`${t(toolActions.label(action))} · ${productTitle(movement)} × ${quantity}`}</strong>
          <div className="muted">{`${occurredAt} · ${fromName} → ${toName}`}</div>
          {postedAt && <div className="muted">{t('movement.postedOn', { date: postedAt.slice(0, 10) })}</div>}
          <div>{t('movement.voidExplanation')}</div>
          {action === 'return' && <div>{t('movement.voidsItsAudit')}</div>}
          <PostingNotice time={postedAt ?? occurredAt} />
        </>
      }
      initial={{ id }}
      fields={(field) => [field.note('note', { label: t('movement.voidReason') })]}
      success={() => t('movement.voidDone', { id })}
    />
  );
}

export function useVoidAction() {
  const t = useT();
  const { show } = usePage();
  return (movement: MovementRow): MaybeAction =>
    movement.voidedById === null &&
    !['void', 'dropPlan'].includes(movement.action) && {
      label: t('action.void'),
      permission: movements.void.permission,
      danger: true,
      run: () => show(<VoidDialog movement={movement} />),
    };
}

type Movement = Received<typeof movements.get>;

const col = columnBuilder<'code' | 'cost' | 'charge'>();
const toolColumns = [col.text('code'), col.money('cost'), col.money('charge')];

const documentPages = {
  workOrder: 'cabinetOrders',
  stockCount: 'counts',
  loss: 'approvals',
  purchaseOrder: 'receipts',
} as const;

const position = (name: ReactNode, status: ToolStatus | null) =>
  status && (
    <span>
      {name} <StatusTag choices={toolStatuses} value={status} />
    </span>
  );

function Facts({ movement }: { movement: Movement }) {
  const t = useT();
  const { reason, documentCode, holderName } = movement;
  const kind = documentKinds.values.find((one) => one === movement.documentKind);
  const facts: Record<string, ReactNode> = {
    action: <ActionCell movement={movement} />,
    productName: (
      <RecordLink kind="product" id={movement.productId}>
        {productTitle(movement)}
      </RecordLink>
    ),
    quantity: movement.quantity,
    fromName: position(movement.fromName && moveCells.fromName(movement), movement.fromStatus),
    toName: position(movement.toName && moveCells.toName(movement), movement.toStatus),
    holderName: holderName && <NameIn row={movement} field="holderName" />,
    orgName: movement.orgName,
    machineName: movement.machineName && <NameIn row={movement} field="machineName" />,
    orderCode: movement.orderId && orderCell(movement),
    assignments:
      movement.assignments.length > 0 &&
      movement.assignments.map(({ at, actorName, orderCode, operation, machineName }, index) => (
        // oxlint-disable-next-line react/no-array-index-key -- the list only grows
        <div key={index}>
          {[orderCode ?? t('productionPlan.none'), operation, machineName].filter(Boolean).join(' · ')}
          <div className="muted">{`${actorName} · ${at}`}</div>
        </div>
      )),
    document: kind && (
      <PageLink
        to={documentPages[kind]}
        filters={kind === 'purchaseOrder' ? { purchaseOrderId: movement.documentId } : { code: documentCode }}
      >
        {`${t(documentKinds.label(kind))} ${documentCode ?? ''}`}
      </PageLink>
    ),
    reason: reason && <StatusTag choices={returnReasons} value={reason} />,
    // Only a void that a late entry caused has no reason.
    note: movement.note || (movement.action === 'void' && t('movement.voidedByLateEntry')),
    value: formatMoney(movement.value),
    charge: formatMoney(movement.charge),
    occurredAt: movement.occurredAt,
    postedAt: movement.postedAt,
    recordedAt: movement.recordedAt,
    actorName: <NameIn row={movement} field="actorName" />,
  };
  const items = Object.entries(facts).flatMap(([key, children]) =>
    children ? { key, label: t.field('movement', key), children } : [],
  );
  return <Descriptions bordered size="small" column={1} items={items} style={{ marginBottom: 16 }} />;
}

export default function MovementDrawer({ id }: { id: number }) {
  const t = useT();
  const voiding = useVoidAction();
  const query = useRead(movements.get, { id }, { quiet: true });
  return (
    <Drawer
      title={t('movement.detailsTitle', { id })}
      extra={<ActionButtons actions={[query.data && voiding(query.data)]} />}
    >
      <Loaded query={query}>
        {(movement) => (
          <>
            <Facts movement={movement} />
            <PagedTable
              columns={toolColumns.map((column) => ({ ...column, title: t.field('movement', column.key) }))}
              rows={movement.tools}
              rowKey="code"
              cells={{ code: ({ code }) => <ToolLink code={code} /> }}
            />
          </>
        )}
      </Loaded>
    </Drawer>
  );
}
