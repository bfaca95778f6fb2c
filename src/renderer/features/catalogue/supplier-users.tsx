import { users } from '@shared/system/users';
import type { Action } from '@renderer/kit/actions/action';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { usePage } from '@renderer/kit/page-context';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

interface Supplier {
  id: number;
  name: string;
  contact: string;
  enabled: unknown;
}

function AddSupplierUser({ supplier: { id, name, contact } }: { supplier: Supplier }) {
  const t = useT();
  const { deptId } = useAccount().user;
  return (
    <DialogForm
      compact
      route={users.add}
      title={t('portal.addUserTitle', { name })}
      lead={t('portal.addUserLead')}
      initial={{ supplierId: id, deptId, nickName: contact.slice(0, 30) }}
      fields={(field) => [field.text('userName'), field.text('nickName'), field.password('password')]}
      success={() => t('portal.userAdded')}
    />
  );
}

/** Gives a supplier an account of their own. */
export function useAddSupplierUser() {
  const t = useT();
  const { show } = usePage();
  const allowed = useCan()('cutter:portal:list');
  return (supplier: Supplier): Action | false =>
    allowed &&
    !!supplier.enabled && {
      label: t('portal.addUser'),
      permission: users.add,
      run: () => show(<AddSupplierUser supplier={supplier} />),
    };
}
