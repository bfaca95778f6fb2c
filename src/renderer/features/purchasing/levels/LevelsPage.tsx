import { productTitle } from '@shared/catalogue/products';
import type { ReceivedRow } from '@shared/core/api/list';
import { betterMinimums, betterSlots, setMinimum } from '@shared/purchasing/levels';
import { slots } from '@shared/stock/slots';
import { command } from '@renderer/kit/actions/action';
import { useBulk } from '@renderer/kit/actions/bulk';
import { formatMoney } from '@renderer/kit/format';
import { ReportPage } from '@renderer/kit/report/ReportPage';
import { Views } from '@renderer/kit/Views';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { useT } from '@renderer/state/i18n';
import './levels.css';

type Minimum = ReceivedRow<typeof betterMinimums.list>;
type Slot = ReceivedRow<typeof betterSlots.list>;

const change = (from: number, to: number | null) => (to === null || to === from ? `${from}` : `${from} → ${to}`);
const amount = (yuan: number) => (yuan === 0 ? <span className="muted">-</span> : formatMoney(yuan));

function Reason({ row }: { row: Minimum | Slot }) {
  const t = useT();
  const { used, days, dailyUse, leadDays, leadUse, safetyStock } = row;
  const limit = 'limitedBy' in row && row.limitedBy;
  return (
    <div className="level-reason">
      {dailyUse > 0 && row.advice !== 'tooLittleHistory' && (
        <div>{t('level.sum', { dailyUse, leadDays, leadUse, safetyStock })}</div>
      )}
      <div className="muted">
        {used === 0 ? t('level.noTakes') : t('level.takes', { used, days })}
        {limit && ` · ${t(`level.limit.${limit}`)}`}
      </div>
    </div>
  );
}

const cells = {
  dailyUse: (row: Minimum | Slot) => <Reason row={row} />,
  freed: ({ freed }: Minimum | Slot) => amount(freed),
  tiedUp: ({ tiedUp }: Minimum | Slot) => amount(tiedUp),
};

const minimumOf = ({ id, version, minStock, newMinimum }: Minimum) => ({
  id,
  version,
  minStock: newMinimum ?? minStock,
});

function Minimums() {
  const t = useT();
  const bulk = useBulk();
  return (
    <ReportPage
      report={betterMinimums}
      cells={cells}
      rowActions={(row) => [row.newMinimum !== null && command(t('level.accept'), setMinimum, minimumOf(row))]}
      bulkActions={(ticked) => [
        bulk(ticked, {
          label: t('level.accept'),
          route: setMinimum,
          suits: ({ newMinimum }) => newMinimum !== null,
          name: productTitle,
          about: ({ minStock, newMinimum }) => `${t('level.field.minStock')} ${change(minStock, newMinimum)}`,
          input: minimumOf,
        }),
      ]}
      note={t('level.minimumNote')}
      emptyHint={t('level.noMinimums')}
    />
  );
}

const bindingOf = (slot: Slot) => ({
  slotIds: [slot.id],
  versions: [slot.version],
  productId: slot.productId,
  orgId: slot.orgId,
  occupantId: slot.occupantId,
  threshold: slot.newThreshold ?? slot.threshold,
  maxQty: slot.newMaxQty ?? slot.maxQty,
});

const slotCells = {
  ...cells,
  newThreshold: ({ threshold, newThreshold }: Slot) => change(threshold, newThreshold),
  newMaxQty: ({ maxQty, newMaxQty }: Slot) => change(maxQty, newMaxQty),
};

function SlotSizes() {
  const t = useT();
  const bulk = useBulk();
  return (
    <ReportPage
      report={betterSlots}
      cells={slotCells}
      rowActions={(slot) => [slot.newMaxQty !== null && command(t('level.accept'), slots.bind, bindingOf(slot))]}
      bulkActions={(ticked) => [
        bulk(ticked, {
          label: t('level.accept'),
          route: slots.bind,
          suits: ({ newMaxQty }) => newMaxQty !== null,
          name: (slot) => `${slot.cabinetName} ${slot.position} · ${productTitle(slot)}`,
          about: (slot) =>
            t('level.slotChange', { threshold: slotCells.newThreshold(slot), maxQty: slotCells.newMaxQty(slot) }),
          input: bindingOf,
        }),
      ]}
      note={t('level.slotNote')}
      emptyHint={t('level.noSlots')}
    />
  );
}

export default function LevelsPage() {
  const t = useT();
  const minimums = { name: 'minimums', label: t('level.minimums'), content: <Minimums /> };
  const sizes = { name: 'slots', label: t('level.slots'), content: <SlotSizes /> };
  return <Views bareIfAlone views={useHasCabinets() ? [minimums, sizes] : [minimums]} />;
}
