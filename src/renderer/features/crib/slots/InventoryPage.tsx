import { slots, slotViews } from '@shared/stock/slots';
import { PageLink } from '@renderer/kit/PageLink';
import { NameIn } from '@renderer/kit/RecordLink';
import { ReportPage } from '@renderer/kit/report/ReportPage';
import { useT } from '@renderer/state/i18n';
import { describeUse } from '@renderer/features/stock/cabinets/slot-text';
import { useSlotActions } from './slot-actions';

export default function InventoryPage() {
  const t = useT();
  const slotActions = useSlotActions();

  return (
    <ReportPage
      report={{ list: slots.list, export: slots.export, totals: slotViews.totals }}
      cells={{
        cabinetName: ({ cabinetId, cabinetName }) => (
          <PageLink to="slots" filters={{ cabinetId }}>
            {cabinetName}
          </PageLink>
        ),
        position: ({ id, cabinetId, position }) => (
          <PageLink to="slots" filters={{ cabinetId, slotId: id }}>
            {position}
          </PageLink>
        ),
        productName: (slot) =>
          slot.productId ? (
            <NameIn row={slot} field="productName" />
          ) : (
            <span className="muted">{describeUse(slot, t)}</span>
          ),
      }}
      rowActions={(slot) => slotActions([slot])}
      emptyHint={t('slot.noCabinet')}
    />
  );
}
