import { useEffect, useMemo } from 'react';
import { session } from '@shared/system/session';
import { useBackend, useOwnBackend } from '../api/backend';
import { useLiveUpdates } from '../api/live';
import { useRead } from '../api/queries';
import { useTokenRefresh } from '../api/token-refresh';
import { Unreachable } from '@renderer/features/system/account/Unreachable';
import { Loading } from '../kit/Loading';
import { Layout } from '../layout/Layout';
import { AccountContext } from '../state/account';
import { feedback } from '../state/feedback';
import { useT } from '../state/i18n';
import { dropToken } from '../state/session';
import { readAccount } from './read-account';
import { buildRouteTable } from './route-table';

/** Loads the user and their menu, then shows the layout. */
export default function Console() {
  const t = useT();
  const info = useRead(session.info, {}, { quiet: true, opening: true });
  const menu = useRead(session.menu, {}, { quiet: true, opening: true });
  useLiveUpdates(!!info.data || info.error?.kind === 'network');
  useTokenRefresh();
  const own = useOwnBackend();
  const account = useMemo(() => info.data && readAccount(info.data), [info.data]);
  const routes = useMemo(() => menu.data && buildRouteTable(menu.data, t, own), [menu.data, t, own]);

  // This reply gives another backend away too, and no page may open before that is settled.
  const unsettled = useBackend((state) => !state.known) && !!info.data && !('factory' in info.data);
  useEffect(() => {
    if (unsettled) useBackend.setState({ known: true });
  }, [unsettled]);

  const failure = (info.data ? null : info.error) ?? (menu.data ? null : menu.error);
  useEffect(() => {
    if (failure?.kind !== 'refused') return;
    feedback().message.error({ key: failure.message, content: failure.message });
    void dropToken();
  }, [failure]);

  // A server that is only away for now is no reason to sign anyone out.
  if (failure?.kind === 'network')
    return <Unreachable message={failure.message} onRetry={() => Promise.all([info.refetch(), menu.refetch()])} />;
  if (!account || !routes || unsettled) return <Loading />;
  return (
    <AccountContext value={account}>
      <Layout routes={routes} />
    </AccountContext>
  );
}
