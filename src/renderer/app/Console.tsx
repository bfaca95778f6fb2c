import { useEffect, useMemo } from 'react';
import { session } from '@shared/system/session';
import { useLiveUpdates } from '../api/live';
import { useRead } from '../api/queries';
import { useTokenRefresh } from '../api/token-refresh';
import { Unreachable } from '../features/account/Unreachable';
import { Loading } from '../kit/Loading';
import { Layout } from '../layout/Layout';
import { AccountContext } from '../state/account';
import { feedback } from '../state/feedback';
import { useT } from '../state/i18n';
import { dropToken } from '../state/session';
import { buildRouteTable } from './route-table';

/** Loads the user and their menu, then shows the layout. */
export default function Console() {
  const t = useT();
  const info = useRead(session.info, {}, { quiet: true, opening: true });
  const menu = useRead(session.menu, {}, { quiet: true, opening: true });
  useLiveUpdates(!!info.data || info.error?.kind === 'network');
  useTokenRefresh();
  const routes = useMemo(() => menu.data && buildRouteTable(menu.data, t), [menu.data, t]);

  const failure = (info.data ? null : info.error) ?? (menu.data ? null : menu.error);
  useEffect(() => {
    if (failure?.kind !== 'refused') return;
    feedback().message.error({ key: failure.message, content: failure.message });
    void dropToken();
  }, [failure]);

  // A server that is only away for now is no reason to sign anyone out.
  if (failure?.kind === 'network')
    return <Unreachable message={failure.message} onRetry={() => Promise.all([info.refetch(), menu.refetch()])} />;
  if (!info.data || !routes) return <Loading />;
  return (
    <AccountContext value={info.data}>
      <Layout routes={routes} />
    </AccountContext>
  );
}
