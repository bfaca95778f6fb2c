import { Select } from 'antd';
import { suppliers } from '@shared/catalogue/suppliers';
import { regrinding, type RegrindRow } from '@shared/crib/regrinding';
import { returns, type SuitableSlot } from '@shared/crib/returns';
import { loading } from '@shared/stock/loading';
import { stockLookups } from '@shared/stock/lookups';
import { pileOf, type PileRow } from '@shared/stock/piles';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { forSuited } from '@renderer/kit/actions/bulk';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { EitherNumber } from '@renderer/kit/inputs/EitherNumber';
import { NameInput } from '@renderer/kit/inputs/NameInput';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { pileCell, PileName, PileQuantities } from '@renderer/features/stock/ledger/piles';
import { useBackdateField } from '@renderer/features/stock/ledger/posting';
import { WithFreshData, WithStoreroom } from '@renderer/features/stock/stores/WithFreshData';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { loseAction } from '../approvals/losses';
import { dayCell, placeCell, specificationCell } from './cells';
import { DispatchNoteDialog, SendOutDialog } from './dispatch';

function ReceiveBackDialog({ rows }: { rows: RegrindRow[] }) {
  const t = useT();
  const backdate = useBackdateField(t('regrind.lateHint'));
  const theirStoreroomId = rows.find(({ place }) => place === 'storeroom')?.placeId;
  return (
    <WithStoreroom title={t('action.receiveBack')}>
      {(onlyId) => (
        <DialogForm
          compact
          route={regrinding.receiveBack}
          title={t('action.receiveBack')}
          okText={t('action.receiveBack')}
          lead={rows.some(({ stage }) => stage === 'waiting') && t('regrind.inHouseHint')}
          initial={{ piles: rows.map((row) => pileOf(row)), storeroomId: theirStoreroomId ?? onlyId }}
          fields={(field, values) => [
            field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
            field.text('size', { placeholder: t('regrind.sizeHint') }),
            field.custom('cost', <EitherNumber other="amount" suffix={t('kit.yuan')} />, {
              hint: t('regrind.costHint'),
              required: true,
            }),
            field.custom('amount', <EitherNumber other="cost" suffix={t('kit.yuan')} />, {
              label: t('regrind.orAmount'),
            }),
            rows.some(({ grinder }) => !grinder) &&
              field.custom('grinder', <NameInput from={suppliers.options} />, { hint: t('regrind.grinderHint') }),
            (!!values.grinder || rows.some(({ grinder }) => grinder)) && field.text('deliveryNote'),
            field.picker('storeroomId', stockLookups.storerooms),
            backdate(field),
            field.note('note'),
          ]}
          success={({ tools, place }) => t('regrind.received', { count: tools.length, place })}
        />
      )}
    </WithStoreroom>
  );
}

function LoadForm({ row, suitable }: { row: RegrindRow; suitable: SuitableSlot[] }) {
  const t = useT();
  const { code, placeId, quantity } = row;
  const slots = suitable
    .filter(({ bound }) => bound)
    .map(({ id, name, room, planned }) => ({ id, name, room: room + planned }));
  const options = slots.map((slot) => ({ value: slot.id, label: t('returns.slotWithRoom', slot) }));
  const best = slots.find(({ room }) => room >= quantity) ?? slots[0];
  return (
    <DialogForm
      compact
      route={loading.load}
      title={t('action.load')}
      okText={t('action.load')}
      lead={<PileName pile={row} />}
      initial={{
        slotId: best?.id,
        quantity: Math.min(quantity, best?.room ?? quantity),
        storeroomId: placeId,
        condition: 'reground',
        codes: code ? [code] : null,
      }}
      fields={(field) => [
        field.custom('slotId', <Select options={options} popupMatchSelectWidth={false} />, {
          hint: best ? undefined : t('returns.noSlotRoom'),
        }),
        !code && field.number('quantity', { min: 1 }),
      ]}
      success={({ tools, place }) => t('regrind.loaded', { count: tools.length, place })}
    />
  );
}

function LoadRegroundDialog({ row }: { row: RegrindRow }) {
  const t = useT();
  return (
    <WithFreshData title={t('action.load')} route={returns.suitableSlots} input={{ toolId: row.id }}>
      {(_, suitable) => <LoadForm row={row} suitable={suitable} />}
    </WithFreshData>
  );
}

function GiveUpDialog({ rows }: { rows: PileRow[] }) {
  const t = useT();
  return (
    <DialogForm
      compact
      route={regrinding.giveUp}
      title={t('movement.action.giveUp')}
      okText={t('action.giveUp')}
      lead={t('regrind.giveUpHint')}
      initial={{ piles: rows.map((row) => pileOf(row)) }}
      fields={(field) => [
        field.custom('piles', <PileQuantities rows={rows} />, { label: '' }),
        field.note('note', { label: t('regrind.why') }),
      ]}
      success={({ tools }) => t('regrind.givenUp', { count: tools.length })}
    />
  );
}

const cells = {
  productName: pileCell(),
  specification: specificationCell,
  placeName: placeCell,
  since: ({ since }: RegrindRow) => dayCell(since),
};

const isBlunt = ({ stage, claimed }: RegrindRow) => stage !== 'reground' && !claimed;
const isWaiting = ({ stage, claimed }: RegrindRow) => stage === 'waiting' && !claimed;

export default function RegrindingPage() {
  const t = useT();
  const { show } = usePage();
  const cabinets = useHasCabinets();

  const sendOut = (rows: RegrindRow[]) => ({
    label: t('action.sendOut'),
    permission: regrinding.sendOut.permission,
    run: () => show(<SendOutDialog rows={rows} />),
  });
  const receiveBack = (rows: RegrindRow[]) => ({
    label: t('action.receiveBack'),
    permission: regrinding.receiveBack.permission,
    // One size and one cost are entered, so they are for one product.
    disabled: rows.some(({ productId }) => productId !== rows[0]?.productId),
    run: () => show(<ReceiveBackDialog rows={rows} />),
  });
  const giveUp = (rows: RegrindRow[]) => ({
    label: t('action.giveUp'),
    permission: regrinding.giveUp.permission,
    danger: true,
    run: () => show(<GiveUpDialog rows={rows} />),
  });

  function rowActions(row: RegrindRow): MaybeAction[] {
    const { stage, claimed, grinder, dispatchId } = row;
    return [
      isWaiting(row) && sendOut([row]),
      isBlunt(row) && { ...receiveBack([row]), ...(stage === 'waiting' && { label: t('regrind.inHouse') }) },
      cabinets &&
        stage === 'reground' &&
        !claimed && {
          label: t('action.load'),
          permission: loading.load.permission,
          run: () => show(<LoadRegroundDialog row={row} />),
        },
      grinder !== '' && {
        label: t('regrind.dispatchNote'),
        run: () => show(<DispatchNoteDialog id={dispatchId ?? 0} />),
      },
      isBlunt(row) && giveUp([row]),
      !claimed && loseAction(row, show),
    ];
  }

  return (
    <ListPage
      source={regrinding.list}
      exportRoute={regrinding.export}
      cells={cells}
      bulkActions={(rows) => [
        forSuited(rows, isWaiting, sendOut),
        forSuited(rows, isBlunt, receiveBack),
        forSuited(rows, isBlunt, giveUp),
      ]}
      rowActions={rowActions}
      note={!cabinets && t('regrind.onTheShelf')}
      emptyHint={t('regrind.empty')}
    />
  );
}
