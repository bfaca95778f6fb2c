import type { PurchaseOrderRow } from '@shared/purchasing/orders';
import { formatNumber } from '@renderer/kit/format';
import type { Cells } from '@renderer/kit/list/DataTable';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import './orders.css';

export function PromisedDay({ day, overdue }: { day: string | null; overdue: boolean }) {
  const t = useT();
  if (!overdue) return day;
  return (
    <span className="order-late">
      {day}
      <small>{t('purchaseOrder.field.overdue')}</small>
    </span>
  );
}

export const orderCells: Cells<PurchaseOrderRow> = {
  code: ({ id, code }) => (
    <RecordLink kind="purchaseOrder" id={id}>
      {code}
    </RecordLink>
  ),
  received: ({ received, quantity }) => `${formatNumber(received)} / ${formatNumber(quantity)}`,
  dueOn: ({ dueOn, overdue }) => <PromisedDay day={dueOn} overdue={overdue} />,
};
