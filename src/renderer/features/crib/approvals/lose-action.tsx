import { losses } from '@shared/crib/losses';
import type { PileRow } from '@shared/stock/piles';
import type { Action } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { LoseDialog } from './LoseDialog';

export function useLoseAction() {
  const t = useT();
  const { show } = usePage();
  return (pile: PileRow): Action => ({
    label: t('action.lose'),
    permission: losses.declare.permission,
    danger: true,
    run: () => show(<LoseDialog pile={pile} />),
  });
}
