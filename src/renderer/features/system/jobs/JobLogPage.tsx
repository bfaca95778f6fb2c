import type { ReceivedRow } from '@shared/core/api/list';
import { jobLog, jobGroups } from '@shared/system/jobs';
import { logResults } from '@shared/system/logs';
import { usePage } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { EntryDrawer, LogPage } from '../logs/LogPage';

const factsOf = (entry: ReceivedRow<typeof jobLog.list>) => ({
  jobName: entry.jobName,
  jobGroup: <StatusTag choices={jobGroups} value={entry.jobGroup} />,
  invokeTarget: entry.invokeTarget,
  startTime: entry.startTime,
  createTime: entry.createTime,
  status: <StatusTag choices={logResults} value={entry.status} />,
  jobMessage: entry.jobMessage,
  exceptionInfo: entry.exceptionInfo === entry.jobMessage ? '' : entry.exceptionInfo,
});

export default function JobLogPage() {
  const t = useT();
  const { show } = usePage();
  return (
    <LogPage
      log={jobLog}
      idOf={(entry) => entry.jobLogId}
      rowActions={(entry) => [
        { label: t('action.query'), run: () => show(<EntryDrawer area="jobLog" facts={factsOf(entry)} />) },
      ]}
      emptyHint={t('jobLog.empty')}
    />
  );
}
