import { movements, type MovementRow } from '@shared/crib/movements';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { VoidDialog } from './VoidDialog';

export function useVoidAction() {
  const t = useT();
  const { show } = usePage();
  return (movement: MovementRow): MaybeAction =>
    movement.voidedById === null &&
    !['void', 'dropPlan'].includes(movement.action) && {
      label: t('action.void'),
      permission: movements.void.permission,
      danger: true,
      run: () => show(<VoidDialog movement={movement} />),
    };
}
