import { useEffect, useMemo } from 'react';
import { session } from '@shared/system/session';
import { useLiveUpdates } from '../api/live';
import { useRead } from '../api/queries';
import { useTokenRefresh } from '../api/token-refresh';
import { Unreachable } from '@renderer/features/system/account/EntryFrame';
import { FieldLabels } from '../kit/list/FieldLabels';
import { FullscreenPaths } from '../kit/fullscreen';
import { Loading } from '../kit/Loaded';
import { Layout } from '../layout/Layout';
import { AccountContext, type Account } from '../state/account';
import { useBackend } from '../state/backend';
import { feedback } from '../state/feedback';
import { useT } from '../state/i18n';
import { dropToken } from '../state/session';
import { buildRouteTable } from './route-table';
import { boardPaths } from './static-routes';

/** The content policy admits no picture from another origin, so the default one stands in for it. */
function withoutForeignAvatar(account: Account): Account {
  const url = URL.parse(account.user.avatar, location.href);
  const admitted = url?.protocol === location.protocol && url.host === location.host;
  return admitted ? account : { ...account, user: { ...account.user, avatar: '' } };
}

/** Loads the user and their menu, then shows the layout. */
export default function Console() {
  const t = useT();
  const info = useRead(session.info, {}, { quiet: true, opening: true });
  const menu = useRead(session.menu, {}, { quiet: true, opening: true });
  useLiveUpdates(!!info.data || info.error?.kind === 'network');
  useTokenRefresh();
  const backend = useBackend();
  const account = useMemo(() => info.data && withoutForeignAvatar(info.data), [info.data]);
  const routes = useMemo(() => menu.data && buildRouteTable(menu.data, t, backend), [menu.data, t, backend]);

  const failure = (info.data ? null : info.error) ?? (menu.data ? null : menu.error);
  useEffect(() => {
    if (failure?.kind !== 'refused') return;
    feedback().message.error({ key: failure.message, content: failure.message });
    void dropToken();
  }, [failure]);

  // A server that is only away for now is no reason to sign anyone out.
  if (failure?.kind === 'network')
    return <Unreachable message={failure.message} onRetry={() => Promise.all([info.refetch(), menu.refetch()])} />;
  if (!account || !routes) return <Loading />;
  return (
    <AccountContext value={account}>
      <FullscreenPaths value={boardPaths}>
        <FieldLabels>
          <Layout routes={routes} />
        </FieldLabels>
      </FullscreenPaths>
    </AccountContext>
  );
}
