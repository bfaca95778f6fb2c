import type { ReceivedRow } from '@shared/core/api/list';
import { logResults, signInLog } from '@shared/system/logs';
import { command } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { EntryDrawer, LogPage } from './LogPage';

const factsOf = (entry: ReceivedRow<typeof signInLog.list>) => ({
  accessTime: entry.accessTime,
  userName: entry.userName,
  status: <StatusTag choices={logResults} value={entry.status} />,
  msg: entry.msg,
  ipaddr: entry.ipaddr,
});

export default function SignInLogPage() {
  const t = useT();
  const { show } = usePage();
  return (
    <LogPage
      log={signInLog}
      idOf={(entry) => entry.infoId}
      cells={{
        userName: ({ userName, locked }) => (
          <span title={userName}>
            {userName} {locked && <ColourTag colour="orange">{t('signInLog.locked')}</ColourTag>}
          </span>
        ),
      }}
      rowActions={(entry) => [
        { label: t('action.query'), run: () => show(<EntryDrawer area="signInLog" facts={factsOf(entry)} />) },
        entry.locked &&
          command(
            t('action.unlock'),
            signInLog.unlock,
            { userName: entry.userName },
            { success: t('signInLog.unlocked', { name: entry.userName }) },
          ),
      ]}
    />
  );
}
