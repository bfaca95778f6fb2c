import { online } from '@shared/system/online';
import { formatTime } from '@shared/core/time';
import { isOffered } from '@shared/system/withheld';
import { command } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { UserName } from './UserName';

export default function OnlinePage() {
  const t = useT();
  const { timeZone } = useAccount().factory;
  return (
    <ListPage
      source={online.list}
      exportRoute={online.export}
      cells={{
        nickName: ({ userId, nickName }) => <UserName id={userId} name={nickName} />,
        loginTime: ({ loginTime }) => (Number.isFinite(loginTime) ? formatTime(loginTime, timeZone) : '-'),
      }}
      rowActions={({ tokenId, userName, withheld }) => [
        isOffered({ withheld }, online.signOut) &&
          command(
            t('action.forceLogout'),
            online.signOut,
            { tokenId },
            {
              danger: true,
              confirm: t('online.signOutQuestion', { name: userName }),
              success: t('online.signedOut', { name: userName }),
            },
          ),
      ]}
      note={t('online.note')}
    />
  );
}
