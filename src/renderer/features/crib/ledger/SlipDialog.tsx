import { Segmented, Select } from 'antd';
import { useState } from 'react';
import { stockLookups } from '@shared/stock/lookups';
import { products } from '@shared/catalogue/products';
import { returnReasons } from '@shared/stock/tool-flow';
import { issuingPermissions, storageKinds, tools } from '@shared/crib/tools';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { purposeFields, type Take } from '../counter/purpose-fields';
import { PostingHint, usePosting } from '@renderer/features/stock/ledger/posting';

const kinds = ['take', 'issue', 'return', 'park'] as const;

/** The routes take no time as "now", which a slip never means. */
const timed = <Values extends { occurredAt?: string | null; code?: string | null }>(values: Values) => ({
  ...values,
  occurredAt: values.occurredAt ?? '',
  ...(values.code?.trim() === '' && { code: null }),
});

/** Books what was written on paper while the counter was out of reach, with the time on the slip. */
export function SlipDialog() {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const allowed = kinds.filter((one) => (one === 'issue' ? issuingPermissions.every(can) : can(tools[one])));
  const [kind, setKind] = useState(allowed[0]);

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
    can('cutter:tool:onBehalf') && field.picker('userId', lookups.users, { placeholder: user.nickName }),
    field.dateTime('occurredAt', { required: true, hint: <PostingHint /> }),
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
  const initial = { quantity: 1 };

  switch (kind) {
    case 'issue':
      return (
        <DialogForm
          key={kind}
          {...shared}
          route={tools.issue}
          initial={initial}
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
          initial={initial}
          toInput={timed}
          fields={(field) => [
            ...whoAndWhen(field),
            ...held(field),
            field.choice('reason', returnReasons, { wide: true }),
            field.picker('slotId', stockLookups.slots.returned, { placeholder: t('tool.anySlot') }),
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
            field.picker('slotId', stockLookups.slots.parked, { placeholder: t('tool.anySlot') }),
          ]}
        />
      );
    default:
      return (
        <DialogForm
          key={kind}
          {...shared}
          route={tools.take}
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
