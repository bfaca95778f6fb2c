import { useEffect, useMemo, useRef } from 'react';
import { session } from '@shared/system/session';
import { useLiveUpdates } from '../api/live';
import { readAllAgain, useRead } from '../api/queries';
import { useTokenRefresh } from '../api/token-refresh';
import { Unreachable } from '@renderer/features/system/account/EntryFrame';
import { FieldLabels } from '../kit/list/FieldLabels';
import { FullscreenPaths } from '../kit/fullscreen';
import { Loading } from '../kit/Loaded';
import { Layout } from '../layout/Layout';
import { AccountContext, type Account } from '../state/account';
import { useBackend, useServer } from '../state/backend';
import { feedback } from '../state/feedback';
import { useT } from '../state/i18n';
import { dropToken, useSession } from '../state/session';
import { buildRouteTable } from './route-table';
import { boardPaths } from './static-routes';

/** The content policy admits no picture from another origin, so the default one stands in for it. */
function withoutForeignAvatar(account: Account): Account {
  const url = URL.parse(account.user.avatar, location.href);
  const admitted = url?.protocol === location.protocol && url.host === location.host;
  return admitted ? account : { ...account, user: { ...account.user, avatar: '' } };
}

function useReadsFollowRights(accessVersion: string | undefined) {
  const last = useRef(accessVersion);
  useEffect(() => {
    if (last.current && accessVersion !== last.current) void readAllAgain();
    last.current = accessVersion;
  }, [accessVersion]);
}

/** Gives whether the backend knows yet. Until then the layout would ask for what a supplier's user is refused. */
function useConfined(forSupplier: boolean) {
  useEffect(() => {
    useServer.setState({ forSupplier });
    return () => useServer.setState({ forSupplier: false });
  }, [forSupplier]);
  return useServer((server) => !!server.forSupplier === forSupplier);
}

/** Loads the user and their menu, then shows the layout. */
export default function Console() {
  const t = useT();
  const info = useRead(session.info, {}, { quiet: true, opening: true });
  const menu = useRead(session.menu, {}, { quiet: true, opening: true });
  useLiveUpdates(!!info.data || info.error?.kind === 'network');
  useTokenRefresh();
  useReadsFollowRights(info.data?.accessVersion);
  const backendKnows = useConfined(!!info.data?.user.supplierId);
  const backend = useBackend();
  const account = useMemo(() => info.data && withoutForeignAvatar(info.data), [info.data]);
  const routes = useMemo(() => menu.data && buildRouteTable(menu.data, t, backend), [menu.data, t, backend]);

  const failure = (info.data ? null : info.error) ?? (menu.data ? null : menu.error);
  useEffect(() => {
    if (failure?.kind !== 'refused') return;
    feedback().message.error({ key: failure.message, content: failure.message });
    void dropToken();
  }, [failure]);

  // Before the console has opened, there is nothing to carry on with.
  const hasNothingToKeep = useSession((state) => state.signingIn) && !(account && routes);
  useEffect(() => void (hasNothingToKeep && dropToken()), [hasNothingToKeep]);

  // A server that is only away for now is no reason to sign anyone out.
  if (failure?.kind === 'network')
    return <Unreachable message={failure.message} onRetry={() => Promise.all([info.refetch(), menu.refetch()])} />;
  if (!account || !routes || !backendKnows) return <Loading />;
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
