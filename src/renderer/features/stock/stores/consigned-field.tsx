import { Select, type SelectProps } from 'antd';
import { hasConsignment } from '@shared/stock/lookups';
import { useRead } from '@renderer/api/queries';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { useT } from '@renderer/state/i18n';

/** Whether any supplier is marked as usually consigned, or has tools in our stock. */
export const useHasConsignment = () => useRead(hasConsignment, {}, { quiet: true }).data ?? false;

type Props = Pick<SelectProps, 'id'> & { value?: boolean | null; onChange?: (value: boolean | null) => void };

function OwnerSelect({ value, onChange, ...select }: Props) {
  const t = useT();
  const owners = { usual: null, bought: false, consigned: true };
  const names = Object.keys(owners) as (keyof typeof owners)[];
  return (
    <Select
      {...select}
      popupMatchSelectWidth={false}
      value={names.find((name) => owners[name] === (value ?? null))}
      options={names.map((name) => ({ value: name, label: t(`stores.owner.${name}`) }))}
      onChange={(name) => onChange?.(owners[name])}
    />
  );
}

/** Asks whose a supplier's new tools are. A factory without consignment is not asked. */
export function useConsignedField() {
  const t = useT();
  const isAsked = useHasConsignment();
  return (field: Pick<FieldBuilder<'consigned'>, 'custom'>) =>
    isAsked && field.custom('consigned', <OwnerSelect />, { label: t('stores.owner.label'), required: false });
}
