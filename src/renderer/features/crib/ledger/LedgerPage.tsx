import { FormOutlined } from '@ant-design/icons';
import { Segmented, Select } from 'antd';
import { useState } from 'react';
import { products } from '@shared/catalogue/products';
import { movements } from '@shared/crib/movements';
import { issuingPermissions, storageKinds, tools } from '@shared/crib/tools';
import { stockLookups } from '@shared/stock/lookups';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { formatMoney, formatNumber } from '@renderer/kit/format';
import { DateInput } from '@renderer/kit/inputs/DateInput';
import { Picker } from '@renderer/kit/inputs/Picker';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PostingHint, usePosting } from '@renderer/features/stock/ledger/posting';
import { useCabinetColumns, useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import { WithStoreroom } from '@renderer/features/stock/stores/WithFreshData';
import { moveCells } from '@renderer/features/stock/ledger/PlaceName';
import { ReturnChoiceInput } from '../counter/ReturnChoiceInput';
import type { Take } from '../counter/planned-job';
import { purposeFields } from '../counter/purpose-fields';
import { useWayBack } from '../counter/return-fields';
import { underLimits } from '../override/stops';
import MovementDrawer, { ActionCell, useVoidAction } from './MovementDrawer';

const kinds = ['take', 'issue', 'return', 'park'] as const;

/** The routes read a missing time as "now". A slip must give its own, so an empty one is sent, and refused. */
const timed = <Values extends { occurredAt?: string | null; code?: string | null }>(values: Values) => ({
  ...values,
  occurredAt: values.occurredAt ?? '',
  ...(values.code?.trim() === '' && { code: null }),
});

/** Books what was written on paper while the counter was out of reach, with the time on the slip. */
function SlipDialog({ storeroomId }: { storeroomId?: number }) {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const cabinets = useHasCabinets();
  const wayBack = useWayBack();
  const allowed = kinds
    .filter((one) => cabinets || one !== 'take')
    .filter((one) => (one === 'issue' ? issuingPermissions.every(can) : can(tools[one])));
  const [chosen, setKind] = useState(allowed[0]);
  const kind = allowed.find((one) => one === chosen) ?? allowed[0];
  // Each kind has a form of its own. Who and when are the same on all of them.
  const [userId, setUserId] = useState<number | null>();
  const [slipTime, setSlipTime] = useState<string | null>();

  const postingOf = usePosting();

  function success({ place }: { place: string }, { occurredAt }: { occurredAt?: string | null }) {
    const [done, posting] = [t('movement.slip.done', { place }), postingOf(occurredAt)];
    return posting ? t('month.posted', { ...posting, done, date: occurredAt?.slice(0, 10) ?? '' }) : done;
  }

  const shared = {
    compact: true,
    title: t('movement.slip.title'),
    success,
    lead: (
      <Segmented
        block
        value={kind}
        onChange={setKind}
        options={allowed.map((value) => ({ value, label: t(`movement.slip.${value}`) }))}
      />
    ),
  };
  const whoAndWhen = (field: FieldBuilder<'userId' | 'occurredAt'>) => [
    can('cutter:tool:onBehalf') &&
      field.custom(
        'userId',
        <Picker
          from={lookups.users}
          placeholder={user.nickName}
          onChange={(id) => setUserId(id ? Number(id) : null)}
        />,
      ),
    field.custom('occurredAt', <DateInput withTime onChange={setSlipTime} />, {
      required: true,
      hint: <PostingHint />,
    }),
  ];
  const taken = (field: FieldBuilder<'quantity' | 'codes' | 'machineId' | 'orderId'>, slip: Take) => [
    field.number('quantity'),
    field.custom('codes', <Select mode="tags" open={false} suffixIcon={null} placeholder={t('tool.oldest')} />),
    ...purposeFields(field, slip.occurredAt ? slip : undefined),
  ];
  const held = (field: FieldBuilder<'productId' | 'quantity' | 'code'>) => [
    field.picker('productId', products.options),
    field.number('quantity'),
    field.text('code', { placeholder: t('movement.slip.codeInstead') }),
  ];
  const initial = { quantity: 1, userId, occurredAt: slipTime };

  switch (kind) {
    case 'issue':
      return (
        <DialogForm
          key={kind}
          {...shared}
          route={tools.issue}
          {...underLimits}
          initial={{ ...initial, storeroomId }}
          toInput={timed}
          fields={(field, values) => [
            ...whoAndWhen(field),
            field.picker('storeroomId', stockLookups.storerooms),
            field.picker('productId', products.options),
            ...taken(field, values),
          ]}
        />
      );
    case 'return':
      return (
        <DialogForm
          key={kind}
          {...shared}
          route={tools.return}
          initial={{ ...initial, ...wayBack.initial }}
          toInput={(values) => timed(values.overCounter ? { ...values, slotId: null } : values)}
          fields={(field, { overCounter }) => [
            ...whoAndWhen(field),
            ...held(field),
            field.custom('reason', <ReturnChoiceInput />, { wide: true, hint: t('tool.lentReturnHint') }),
            cabinets &&
              !overCounter &&
              field.picker('slotId', stockLookups.slots.returned, { placeholder: t('tool.anySlot') }),
            ...wayBack.fields(field),
          ]}
        />
      );
    case 'park':
      return (
        <DialogForm
          key={kind}
          {...shared}
          route={tools.park}
          initial={{ ...initial, storage: 'personal' }}
          toInput={timed}
          fields={(field) => [
            ...whoAndWhen(field),
            ...held(field),
            field.choice('storage', storageKinds),
            cabinets && field.picker('slotId', stockLookups.slots.parked, { placeholder: t('tool.anySlot') }),
          ]}
        />
      );
    default:
      return (
        <DialogForm
          key={kind}
          {...shared}
          route={tools.take}
          {...underLimits}
          initial={initial}
          toInput={timed}
          fields={(field, values) => [
            ...whoAndWhen(field),
            field.picker('slotId', stockLookups.slots.stock),
            ...taken(field, values),
          ]}
        />
      );
  }
}

const struckIf = (voidedById: number | null, text: string) => (voidedById === null ? text : <s>{text}</s>);

const slotColumns = ['slotName'];

export default function LedgerPage() {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const voiding = useVoidAction();
  return (
    <ListPage
      source={movements.list}
      exportRoute={movements.export}
      omit={useCabinetColumns(slotColumns)}
      actions={[
        can(['cutter:tool:take', 'cutter:tool:return', 'cutter:tool:park']) && {
          label: t('movement.slip.title'),
          icon: <FormOutlined />,
          permission: 'cutter:movement:backdate',
          run: () =>
            show(
              <WithStoreroom optional title={t('movement.slip.title')}>
                {(id) => <SlipDialog storeroomId={id} />}
              </WithStoreroom>,
            ),
        },
      ]}
      rowActions={(movement) => [
        { label: t('action.query'), run: () => show(<MovementDrawer id={movement.id} />) },
        voiding(movement),
      ]}
      cells={{
        occurredAt: ({ occurredAt, postedAt }) => (
          <>
            {occurredAt}
            {postedAt && <div className="muted">{t('movement.postedOn', { date: postedAt.slice(0, 10) })}</div>}
          </>
        ),
        action: (movement) => <ActionCell movement={movement} />,
        ...moveCells,
        quantity: ({ voidedById, quantity }) => struckIf(voidedById, formatNumber(quantity)),
        charge: ({ voidedById, charge }) => struckIf(voidedById, formatMoney(charge)),
      }}
      note={t('movement.sixMonths')}
      emptyHint={t('movement.empty')}
    />
  );
}
