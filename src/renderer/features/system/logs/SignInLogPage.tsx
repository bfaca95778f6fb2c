import type { ReceivedRow } from '@shared/core/api/list';
import { logResults, signInLog } from '@shared/system/logs';
import { command } from '@renderer/kit/actions/action';
import { usePage } from '@renderer/kit/page-context';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { EntryDrawer, LogPage } from './LogPage';
import { UserName } from './UserName';

const factsOf = (entry: ReceivedRow<typeof signInLog.list>) => ({
  accessTime: entry.accessTime,
  userName: entry.userName && <UserName id={entry.userId} name={entry.userName} />,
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
        userName: ({ userId, userName, locked }) => (
          <>
            <UserName id={userId} name={userName} />{' '}
            {locked && <ColourTag colour="orange">{t('signInLog.locked')}</ColourTag>}
          </>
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
