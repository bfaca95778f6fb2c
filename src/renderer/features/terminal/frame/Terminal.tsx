import '../kit/kit.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { Component, Suspense, useEffect, type ReactNode } from 'react';
import { BrowserRouter, Navigate, NavLink, Route, Routes, useLocation, useNavigate } from 'react-router-dom';
import { terminalPath } from '@shared/core/terminal-path';
import { useUnclaimedScans } from '@renderer/kit/inputs/use-stray-scans';
import { useLiveUpdates } from '../api/live';
import { queryClient, useRead } from '../api/queries';
import { routes } from '../api/routes';
import { useCan, useNetwork, useSession } from '../api/session';
import { usePairingWatch } from '../api/tablet';
import { t, useLanguage } from '../api/texts';
import { CallNotice } from '../calls/CallNotice';
import { Button } from '../kit/Button';
import { Icon } from '../kit/Icon';
import { Waiting } from '../kit/Loaded';
import { Result } from '../kit/Result';
import { Screen } from '../kit/Screen';
import { OutboxBar } from '../offline/OutboxBar';
import { SignInScreen } from '../sign-in/SignInScreen';
import { usePresence } from '../sign-in/use-presence';
import { MeScreen } from './MeScreen';
import { screens, type TerminalScreen } from './screens';
import { WhoBar } from './WhoBar';
import './frame.css';

const all: TerminalScreen[] = [
  ...screens,
  { path: '/me', Component: MeScreen, tab: { label: 'terminal.me', icon: 'person' } },
];

/** Mostly for a screen whose code could not be fetched: the network is out, or the server has been upgraded. */
class Failure extends Component<{ at: string; children: ReactNode }, { at?: string; failed?: boolean }> {
  override state = { at: this.props.at, failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  static getDerivedStateFromProps = ({ at }: { at: string }, state: { at: string }) =>
    at === state.at ? null : { at, failed: false };

  override render() {
    if (!this.state.failed) return this.props.children;
    return (
      <Screen title={t('terminal.title')} back>
        <p className="note bad">{t('terminal.screenFailed')}</p>
        <Button onClick={() => location.reload()}>{t('common.retry')}</Button>
      </Screen>
    );
  }
}

/** Follows changes to the person's rights. */
function useCurrentAccount() {
  const { data: account } = useRead(routes.info, {});
  useEffect(() => {
    if (account) useSession.setState(({ signedIn }) => ({ signedIn: signedIn && { ...signedIn, account } }));
  }, [account]);
}

/** A hardware scanner's Enter must not press whichever button was tapped last. Only a main screen has nothing to lose. */
function useScansAnywhere(isMainScreen: boolean) {
  const navigate = useNavigate();
  useUnclaimedScans(({ text, field }) => {
    if (isMainScreen && !field) void navigate('/scan', { state: { scanned: text } });
  }, true);
}

function SignedIn() {
  useLiveUpdates();
  usePresence();
  useCurrentAccount();
  const can = useCan();
  const { pathname } = useLocation();
  const tabs = all.flatMap(({ path, tab }) =>
    tab && (!tab.permission || can(tab.permission)) ? { path, ...tab } : [],
  );
  const isMainScreen = tabs.some(({ path }) => path === pathname);
  useScansAnywhere(isMainScreen);
  const home = tabs[0]?.path ?? '/me';
  return (
    <>
      <CallNotice />
      <Failure at={pathname}>
        <Suspense fallback={<Waiting />}>
          <Routes>
            {all.map(
              ({ path, Component: Page }) =>
                (path !== '/' || home === '/') && <Route key={path} path={path} element={<Page />} />,
            )}
            <Route path="*" element={<Navigate to={home} replace />} />
          </Routes>
        </Suspense>
      </Failure>
      {isMainScreen && (
        <nav className="bottom-bar">
          {tabs.map(({ path, label, icon }) => (
            <NavLink key={path} to={path} end replace>
              <Icon name={icon} />
              {t(label)}
            </NavLink>
          ))}
        </nav>
      )}
    </>
  );
}

export function Terminal() {
  usePairingWatch();
  const { language } = useLanguage();
  const token = useSession((state) => state.signedIn?.token);
  const { offline } = useNetwork();
  return (
    <QueryClientProvider client={queryClient}>
      <BrowserRouter key={language} basename={terminalPath}>
        <WhoBar />
        {offline && (
          <p className="frame-notice" role="status">
            {t('terminal.offline')}
          </p>
        )}
        <OutboxBar key={`of ${token}`} />
        {token ? <SignedIn key={token} /> : <SignInScreen />}
        <Result />
      </BrowserRouter>
    </QueryClientProvider>
  );
}
