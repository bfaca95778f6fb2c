import { countFlow } from '@shared/crib/count-flow';
import { counts, type Count } from '@shared/crib/counts';
import { command, type MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { AddLineDialog } from './CountDialogs';
import { PrintedSheet } from './PrintedSheet';

/** What a count's status allows. */
export function useCountActions() {
  const t = useT();
  const { show } = usePage();
  return (count: Count): Record<'addLine' | 'print' | 'cancel', MaybeAction> => {
    const { id, code, status } = count;
    const allowed = countFlow[status];
    return {
      addLine: allowed.enter && {
        label: t('count.addLine'),
        permission: counts.addLine.permission,
        run: () => show(<AddLineDialog count={count} />),
      },
      print: { label: t('action.print'), run: () => show(<PrintedSheet count={count} />) },
      cancel:
        allowed.cancel &&
        command(
          t('action.cancel'),
          counts.cancel,
          { id },
          {
            danger: true,
            confirm: t(status === 'counting' ? 'count.cancelQuestion' : 'count.withdrawQuestion', { code }),
          },
        ),
    };
  };
}
