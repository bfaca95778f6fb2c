import { signInLog } from '@shared/system/logs';
import { command } from '@renderer/kit/actions/action';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { LogPage } from './LogPage';

export default function SignInLogPage() {
  const t = useT();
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
      rowActions={({ userName, locked }) => [
        locked &&
          command(
            t('action.unlock'),
            signInLog.unlock,
            { userName },
            { success: t('signInLog.unlocked', { name: userName }) },
          ),
      ]}
    />
  );
}
