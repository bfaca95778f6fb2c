import type { Choices } from '@shared/core/api/choices';
import type { ReceivedRow } from '@shared/core/api/list';
import { businessTypes, logResults, operationLog } from '@shared/system/logs';
import { usePage } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { EntryDrawer, LogPage } from './LogPage';
import { UserName } from './UserName';

/** A long input is stored cut short, and is then no longer JSON. */
function indented(json: string) {
  try {
    return json && json !== '{}' ? JSON.stringify(JSON.parse(json), null, 2) : '';
  } catch {
    return json;
  }
}

const tag = (choices: Choices, code: number) => <StatusTag choices={choices} value={String(code)} />;

const factsOf = (entry: ReceivedRow<typeof operationLog.list>) => ({
  operTime: entry.operTime,
  title: entry.title,
  businessType: tag(businessTypes, entry.businessType),
  status: tag(logResults, entry.status),
  errorMsg: entry.errorMsg,
  operName: entry.operName && <UserName id={entry.userId} name={entry.operName} />,
  ...(entry.apiKeyName && { apiKeyName: entry.apiKeyName }),
  deptName: entry.deptName,
  operIp: entry.operIp,
  operUrl: [entry.requestMethod, entry.operUrl].filter(Boolean).join(' '),
  costTime: entry.costTime,
  operParam: indented(entry.operParam),
  jsonResult: indented(entry.jsonResult ?? ''),
});

export default function OperationLogPage() {
  const t = useT();
  const { show } = usePage();
  return (
    <LogPage
      log={operationLog}
      idOf={(entry) => entry.operId}
      cells={{ operName: ({ userId, operName }) => <UserName id={userId} name={operName} /> }}
      rowActions={(entry) => [
        { label: t('action.query'), run: () => show(<EntryDrawer area="operationLog" facts={factsOf(entry)} />) },
      ]}
    />
  );
}
