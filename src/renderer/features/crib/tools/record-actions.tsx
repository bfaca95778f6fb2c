import type { ToolRecord } from '@shared/crib/records';
import type { MaybeAction } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import { ToolLabels } from './ToolLabels';

/** What can be done with one tool, in the list and in its drawer. */
export function useRecordActions() {
  const t = useT();
  const { show } = usePage();
  return (record: ToolRecord): MaybeAction[] => [
    { label: t('record.label'), run: () => show(<ToolLabels tools={[record]} />) },
  ];
}
