import { Select } from 'antd';
import { useNavigate } from 'react-router-dom';
import { regrinding } from '@shared/crib/regrinding';
import { putBackStatuses, returns, type ReturnedRow, type SuitableSlot } from '@shared/crib/returns';
import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { stores } from '@shared/stock/stores';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { forSuited } from '@renderer/kit/actions/bulk';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { pileCell, PileQuantities } from '@renderer/features/stock/ledger/piles';
import { SendBackDialog } from '@renderer/features/stock/stores/sending-back';
import { WithFreshData, WithStoreroom } from '@renderer/features/stock/stores/WithFreshData';
import { useCabinetColumns, useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { loseAction } from '../approvals/losses';
import { dayCell, placeCell, specificationCell } from './cells';
import { canCollect, CollectDialog, CollectPilesDialog } from './collecting';
import { SendOutDialog } from './dispatch';
import { TakersDialog } from './wrong-items';

/** Stands for the storeroom in the list of slots. */
const noSlot = 0;

const canPutBack = ({ status, claimed }: PileRow) => !claimed && putBackStatuses.some((one) => one === status);

const isToRegrind = ({ nextStep }: ReturnedRow) => nextStep === 'regrind';

interface FormProps {
  rows: PileRow[];
  /** Left out for several products, which can only go to a storeroom together. */
  suitable?: SuitableSlot[];
  storeroomId?: number;
}

function PutBackForm({ rows, suitable, storeroomId }: FormProps) {
  const t = useT();
  const cabinets = useHasCabinets();
  const slots = suitable?.filter(({ own, room }) => own || room > 0) ?? [];
  const total = rows.reduce((sum, { quantity }) => sum + quantity, 0);
  const best = slots.find(({ own, bound, room }) => own || (bound && room >= total));
  const labelOf = ({ own, bound, name, room }: SuitableSlot) =>
    t(own ? 'returns.ownSlot' : bound ? 'returns.slotWithRoom' : 'returns.orderSlotWithRoom', { name, room });
  const options = [
    ...slots.map((slot) => ({ value: slot.id, label: labelOf(slot) })),
    { value: noSlot, label: t('returns.aStoreroom') },
  ];
  const hints = [
    rows.some(({ status }) => status === 'changeLine') && t('returns.changeLineHint'),
    rows.some(({ status }) => status === 'replenishmentMistake') && t('returns.wrongItemHint'),
    cabinets && suitable && slots.length === 0 && t('returns.noSlotRoom'),
  ];

  return (
    <DialogForm
      compact
      route={returns.putBack}
      title={t('action.putBack')}
      okText={t('action.putBack')}
      lead={hints.filter(Boolean).join(' ')}
      initial={{ piles: rows.map((row) => pileOf(row)), slotId: best?.id ?? noSlot, storeroomId }}
      toInput={(values) => (values.slotId ? { ...values, storeroomId: null } : { ...values, slotId: null })}
      fields={(field, values) => [
        field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
        slots.length > 0 &&
          field.custom('slotId', <Select options={options} popupMatchSelectWidth={false} />, {
            label: t('returns.putBackTo'),
            required: true,
          }),
        !values.slotId && field.picker('storeroomId', stockLookups.storerooms, { required: true }),
        field.note('note'),
      ]}
      success={({ tools, place }) => t('returns.putBackDone', { count: tools.length, place })}
    />
  );
}

function PutBackDialog({ rows }: { rows: PileRow[] }) {
  const title = useT()('action.putBack');
  const oneProduct = new Set(rows.map(({ productId }) => productId)).size === 1;
  return (
    <WithStoreroom optional title={title}>
      {(storeroomId) =>
        oneProduct ? (
          <WithFreshData title={title} route={returns.suitableSlots} input={{ toolId: rows[0]?.id ?? 0 }}>
            {(_, suitable) => <PutBackForm rows={rows} suitable={suitable} storeroomId={storeroomId} />}
          </WithFreshData>
        ) : (
          <PutBackForm rows={rows} storeroomId={storeroomId} />
        )
      }
    </WithStoreroom>
  );
}

const slotColumns = ['cabinetName'];

const cells = {
  productName: pileCell(),
  specification: specificationCell,
  placeName: placeCell,
  since: ({ since }: ReturnedRow) => dayCell(since),
};

export default function ReturnsPage() {
  const t = useT();
  const { show } = usePage();
  const navigate = useNavigate();
  const cabinets = useHasCabinets();

  const collect = (rows: ReturnedRow[]) => ({
    label: t('action.collect'),
    permission: returns.collect.permission,
    run: () => show(<CollectPilesDialog rows={rows} />),
  });
  const putBack = (rows: ReturnedRow[]) => ({
    label: t('action.putBack'),
    permission: returns.putBack.permission,
    run: () => show(<PutBackDialog rows={rows} />),
  });
  const sendOut = (rows: ReturnedRow[]) => ({
    label: t('action.sendOut'),
    permission: regrinding.sendOut.permission,
    run: () => show(<SendOutDialog rows={rows} />),
  });

  function rowActions(row: ReturnedRow): MaybeAction[] {
    const { nextStep, productId, status, place, placeId, placeName, claimed } = row;
    return [
      nextStep === 'audit' && {
        label: t('returns.step.audit'),
        permission: pagePermission('approvals'),
        run: () => void navigate(addressOf('approvals', { productId })),
      },
      isToRegrind(row) && sendOut([row]),
      canPutBack(row) && putBack([row]),
      nextStep === 'resolve' && {
        label: t('action.sendBack'),
        permission: stores.sendBack.permission,
        run: () => show(<SendBackDialog piles={[row]} />),
      },
      canCollect(row) && collect([row]),
      status === 'replenishmentMistake' &&
        place === 'slot' && {
          label: t('returns.takers'),
          run: () => show(<TakersDialog slotId={placeId ?? 0} slotName={placeName} />),
        },
      status !== 'scrap' && !claimed && loseAction(row, show),
    ];
  }

  return (
    <ListPage
      source={returns.list}
      exportRoute={returns.export}
      cells={cells}
      omit={useCabinetColumns(slotColumns)}
      actions={[
        cabinets && {
          label: t('returns.emptyCabinet'),
          permission: returns.emptySlots.permission,
          run: () => show(<CollectDialog />),
        },
      ]}
      bulkActions={(rows) => [
        cabinets && forSuited(rows, canCollect, collect),
        forSuited(rows, canPutBack, putBack),
        forSuited(rows, isToRegrind, sendOut),
      ]}
      rowActions={rowActions}
      emptyHint={t(cabinets ? 'returns.empty' : 'returns.emptyShelves')}
    />
  );
}
