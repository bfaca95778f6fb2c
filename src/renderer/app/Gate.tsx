import { Navigate, useLocation } from 'react-router-dom';
import { SignInPage } from '@renderer/features/system/account/SignInPage';
import { Loading } from '../kit/Loaded';
import { onDemand } from '../kit/on-demand';
import { loadConsoleMessages } from '../state/i18n';
import { sittingOf, useSession } from '../state/session';
import { useWindowState } from '../state/window';

/** Only a path inside the app is followed, so that a link cannot send someone elsewhere after signing in. */
function redirectTarget(search: string): string {
  const url = URL.parse(new URLSearchParams(search).get('redirect') ?? '/', 'https://inside.invalid');
  if (url?.origin !== 'https://inside.invalid' || url.pathname.startsWith('//')) return '/';
  return url.pathname + url.search + url.hash;
}

const signInPath = (from: string) => `/login?redirect=${encodeURIComponent(from)}`;

const withMessages = async <Module,>(module: Promise<Module>) =>
  (await Promise.all([module, loadConsoleMessages()]))[0];

const Console = onDemand(() => withMessages(import('./Console')), <Loading />);
const Unattended = onDemand(() => withMessages(import('./Unattended')), <Loading />);
const ConnectPage = onDemand(() => import('@renderer/features/system/account/ConnectPage'), <Loading />);
const RegisterPage = onDemand(
  () => withMessages(import('@renderer/features/system/account/RegisterPage')),
  <Loading />,
);

/** The access rules: what shows without a server, without a token, and with one. */
export function Gate() {
  const sitting = useSession(sittingOf);
  const revoked = useSession((state) => state.revoked);
  const desktop = useWindowState((state) => state.desktop);
  const { pathname, search, hash } = useLocation();

  if (desktop?.window === 'kiosk') return <Unattended kind="screen" />;
  if (desktop && desktop.window !== 'console') return <Unattended kind="counter" />;
  if (desktop && (!desktop.connection || desktop.failure || desktop.needsAdministrator || pathname === '/connect'))
    return <ConnectPage state={desktop} />;
  if (pathname === '/login')
    return sitting ? <Navigate to={redirectTarget(search)} state={{ arriving: true }} replace /> : <SignInPage />;
  if (pathname === '/auth-redirect') return <Navigate to={redirectTarget(search)} replace />;
  if (pathname === '/register') return <RegisterPage />;
  if (pathname === '/bind') return <Unattended key={pathname} kind="screen" />;
  if (pathname === '/counter') return <Unattended key={pathname} kind="counter" />;
  if (sitting) return <Console key={sitting} />;
  // Whoever signs in after someone was put out has no business on that one's page.
  return <Navigate to={revoked ? '/login' : signInPath(pathname + search + hash)} replace />;
}
