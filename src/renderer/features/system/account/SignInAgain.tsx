import { Alert, App, Button, Modal } from 'antd';
import { useEffect, useEffectEvent, useRef } from 'react';
import { createPortal } from 'react-dom';
import { useNavigate } from 'react-router-dom';
import { session } from '@shared/system/session';
import { call } from '@renderer/api/call';
import { ApiError } from '@renderer/api/error';
import { queryClient } from '@renderer/api/queries';
import { host } from '@renderer/host/current';
import { strip } from '@renderer/kit/notices';
import { useAccount } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { dropToken, sittingOf, useSession } from '@renderer/state/session';
import { SignInForm } from './SignInForm';

const lookInterval = 1000;

/** Above a page's own dialogs and drawers, and below the messages. */
const zIndex = 1900;

/** With a token that is not the session's, so that a refusal says nothing about the session. */
const using = (token: string) => ({ token, isToken: false, quiet: true, debounce: false });

/** The server is told in case it still knows the token, but nobody waits for a server that may be away. */
const giveUp = (token: string | null) => void (token && call(session.signOut, {}, using(token)).catch(console.warn));

/** A browser's tabs share the saved token, and nothing tells one of them that another has replaced it. */
function useTokenSavedElsewhere(adopt: (token: string) => Promise<void>) {
  const onFound = useEffectEvent(adopt);
  useEffect(() => {
    if (host.desktop) return undefined;
    const tried = new Set([useSession.getState().token]);
    async function look() {
      const token = await host.readToken();
      if (!token || tried.has(token)) return;
      tried.add(token);
      await onFound(token).catch((error: unknown) => {
        if (error instanceof ApiError && error.kind === 'network') tried.delete(token);
      });
    }
    void look();
    const timer = setInterval(() => void look(), lookInterval);
    return () => clearInterval(timer);
  }, []);
}

/** Shows while the session is expired. The same user signs in over their open tabs, and anyone else starts afresh. */
export function SignInAgain() {
  const t = useT();
  const navigate = useNavigate();
  const { notification } = App.useApp();
  const { user } = useAccount();
  const signingIn = useSession((state) => state.signingIn);

  const panel = useRef<HTMLDivElement>(null);

  async function adopt(token: string) {
    const { userId } = (await call(session.info, {}, using(token))).user;
    const before = useSession.getState();
    if (!before.expired) return;
    giveUp(before.token);
    const isSame = userId === user.userId;
    const renewal = isSame ? { token, first: sittingOf(before) } : null;
    useSession.setState({ token, renewal, expired: false, signingIn: false });
    if (isSame) return void queryClient.invalidateQueries();
    notification.destroy();
    await navigate('/', { replace: true, state: { arriving: true } });
  }
  useTokenSavedElsewhere(adopt);

  async function leave() {
    giveUp(useSession.getState().token);
    notification.destroy();
    await Promise.all([dropToken(), navigate('/login', { replace: true })]);
  }

  if (!signingIn) {
    const open = (
      <Button type="primary" size="small" onClick={() => useSession.setState({ signingIn: true })}>
        {t('account.signIn')}
      </Button>
    );
    return createPortal(<Alert banner title={t('account.expired')} action={open} />, strip);
  }
  return (
    <Modal
      open
      centered
      width={420}
      zIndex={zIndex}
      title={t('common.signInAgain')}
      mask={{ closable: false }}
      footer={null}
      panelRef={panel}
      // Until it is open, a page's own dialog holds the focus.
      afterOpenChange={() => {
        if (!(document.activeElement instanceof HTMLInputElement && panel.current?.contains(document.activeElement)))
          panel.current?.querySelector<HTMLInputElement>('[type=password]')?.focus();
      }}
      onCancel={() => useSession.setState({ signingIn: false })}
    >
      <p className="muted">{t('account.carryOn', { name: user.nickName || user.userName })}</p>
      <SignInForm userName={user.userName} onSignedIn={adopt} />
      <Button type="link" block style={{ marginTop: 8 }} onClick={leave}>
        {t('account.closeAndLeave')}
      </Button>
    </Modal>
  );
}
