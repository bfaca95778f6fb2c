import { slotViews } from '@shared/crib/slot-views';
import { slots } from '@shared/crib/slots';
import { useRead } from '@renderer/api/queries';
import { ListPanel } from '@renderer/kit/list/ListPanel';
import { QueryForm } from '@renderer/kit/list/QueryForm';
import { useColumns } from '@renderer/kit/list/use-columns';
import { useList } from '@renderer/kit/list/use-list';
import { PageLink } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '../links';
import { useSlotActions } from './slot-actions';
import { describeUse } from './slot-text';

export default function InventoryPage() {
  const t = useT();
  const slotActions = useSlotActions();
  const { searched, ready } = useColumns(slots.list);
  const list = useList(slots.list);
  const totals = useRead(slotViews.totals, list.filters, { keepPrevious: true, quiet: true }).data;

  return (
    <>
      {ready && <QueryForm columns={searched} filters={list.filters} onSearch={list.setFilters} />}
      <ListPanel
        source={slots.list}
        list={list}
        exportRoute={slots.export}
        totals={totals && { onHand: totals.onHand, planned: totals.planned, value: totals.value }}
        note={!!totals?.needsRefill && t('slot.toRefill', { slots: totals.needsRefill })}
        cells={{
          cabinetName: ({ cabinetId, cabinetName }) => (
            <PageLink to={cribLinks.slots} filters={{ cabinetId }}>
              {cabinetName}
            </PageLink>
          ),
          position: ({ id, cabinetId, position }) => (
            <PageLink to={cribLinks.slots} filters={{ cabinetId, slotId: id }}>
              {position}
            </PageLink>
          ),
          productName: (slot) =>
            slot.productId ? (
              <PageLink to={cribLinks.products} filters={{ productId: slot.productId }}>
                {slot.productName}
              </PageLink>
            ) : (
              <span className="muted">{describeUse(slot, t)}</span>
            ),
        }}
        rowActions={(slot) => slotActions([slot])}
        emptyHint={t('slot.noCabinet')}
      />
    </>
  );
}
