// What the drawer and the printed pick list both say about an order.
import { NameIn } from '@renderer/kit/RecordLink';
import { Fragment, type ReactNode } from 'react';
import type { CabinetOrderType } from '@shared/crib/order-flow';
import { returnReasons } from '@shared/stock/tool-flow';
import type { CabinetOrderDetails, CabinetOrderLine } from '@shared/crib/cabinet-orders';
import type { Translate } from '@shared/core/i18n/messages';
import { useT } from '@renderer/state/i18n';

export function OrderFacts({ order }: { order: CabinetOrderDetails }) {
  const t = useT();
  const label = (name: string) => t.field('workOrder', name);
  const linked = (field: 'receiverName' | 'holderName' | 'originatorName' | 'machineName') =>
    order[field] && <NameIn row={order} field={field} />;
  const facts: [label: string, value: ReactNode][] = [
    [label('name'), order.name],
    [label('cabinetName'), order.cabinetName],
    [label('receiverName'), linked('receiverName')],
    [t(order.type === 'handOver' ? 'workOrder.giver' : 'workOrder.toolHolder'), linked('holderName')],
    [label('originatorName'), linked('originatorName')],
    [label('createdAt'), order.createdAt],
    [label('settledAt'), order.settledAt],
    [label('reason'), order.reason && t(returnReasons.label(order.reason))],
    [label('machineName'), linked('machineName')],
    [t('workOrder.storagePlace'), order.storeroomName],
    [label('scrapSlotId'), order.scrapSlotName],
    [label('note'), order.note],
  ];
  return (
    <dl className="order-facts">
      {facts
        .filter(([, value]) => !!value)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

interface LineColumn {
  key: string;
  title: string;
  cell: (line: CabinetOrderLine) => ReactNode;
  numeric?: boolean;
}

const withCode = (product: ReactNode, code: string | null) => (
  <>
    {product}
    {code && <div className="muted">{code}</div>}
  </>
);

/** The columns that say what to move, and where. */
export function lineColumns(
  { type, cabinetName, lines }: CabinetOrderDetails,
  t: Translate,
  productOf = (line: CabinetOrderLine): ReactNode => line.product,
) {
  // The heading names the cabinet, so a slot of that one goes by its position.
  const placed = (name: string) => {
    const [, cabinet, position] = /^(.*) (\S+)$/.exec(name) ?? [];
    return cabinet === cabinetName ? <b className="order-position">{position}</b> : name;
  };
  const slot = (title: string): LineColumn => ({ key: 'slot', title, cell: (line) => placed(line.slotName) });
  const product = (title: string, code: 'newCode' | 'oldCode'): LineColumn => ({
    key: 'product',
    title,
    cell: (line) => withCode(productOf(line), line[code]),
  });
  const bins: LineColumn = { key: 'bins', title: t('field.bins'), cell: (line) => <b>{line.bins}</b> };
  const columns: Record<CabinetOrderType, LineColumn[]> = {
    replenish: [
      slot(t('field.slotId')),
      product(t('field.productName'), 'newCode'),
      {
        key: 'setAside',
        title: t('workOrder.setAside'),
        cell: ({ storeroomName: storeroom, setAside: count }) =>
          storeroom && count > 0 ? t('workOrder.setAsideIn', { storeroom, count }) : '-',
      },
      ...(lines.some((line) => line.bins) ? [bins] : []),
    ],
    replace: [
      product(t('workOrder.newTool'), 'newCode'),
      slot(t('workOrder.field.newSlotId')),
      {
        key: 'old',
        title: t('workOrder.field.oldToolId'),
        cell: (line) => withCode(line.oldProduct ?? t('workOrder.consumable'), line.oldCode),
      },
      { key: 'oldSlot', title: t('workOrder.field.oldSlotId'), cell: (line) => placed(line.oldSlotName ?? '-') },
    ],
    handOver: [
      product(t('field.productName'), 'oldCode'),
      slot(t('workOrder.handOverSlot')),
      { key: 'deposited', title: t('workOrder.deposited'), cell: (line) => line.deposited, numeric: true },
    ],
    collect: [slot(t('field.slotId'))],
  };
  return columns[type];
}
