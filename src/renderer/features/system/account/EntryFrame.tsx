import logo from '@resources/logo.svg';
import { Button } from 'antd';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { host } from '@renderer/host/current';
import { LanguageSelector } from '@renderer/kit/LanguageSelector';
import { Failure } from '@renderer/kit/Loaded';
import { onDemand } from '@renderer/kit/on-demand';
import { useT } from '@renderer/state/i18n';
import { dropToken } from '@renderer/state/session';
import { useWindowState } from '@renderer/state/window';
import './entry.css';

/** The frame of the pages that come before signing in. */
export function EntryFrame({ wide, children }: { wide?: boolean; children: ReactNode }) {
  const t = useT();
  return (
    <main className="entry">
      <div className="entry-card" data-wide={wide}>
        <header>
          <img src={logo} alt="" />
          <h1>{t('common.appTitle')}</h1>
          <LanguageSelector />
        </header>
        {children}
      </div>
    </main>
  );
}

const RecoveryDialog = onDemand(() => import('./RecoveryDialog'));

/** On the desktop: which server the app uses, the way to change it, and the way back into a factory that it hosts. */
export function ServerLine() {
  const t = useT();
  const state = useWindowState(({ desktop }) => desktop);
  const [recovering, setRecovering] = useState(false);
  if (!state?.connection || !host.desktop) return null;
  const { connection } = state;
  return (
    <>
      {connection.kind === 'factory' && state.window === 'console' && (
        <Button type="link" block style={{ marginTop: 8 }} onClick={() => setRecovering(true)}>
          {t('desktop.recovery.link')}
        </Button>
      )}
      <div className="entry-footer">
        <span className="muted">
          {connection.kind === 'remote' ? connection.url : t(`desktop.using.${connection.kind}`)}
        </span>
        <Link to="/connect">{t('desktop.change')}</Link>
      </div>

      {recovering && <RecoveryDialog desktop={host.desktop} onClose={() => setRecovering(false)} />}
    </>
  );
}

/** For a signed-in user whose server does not answer when the app opens. */
export function Unreachable({ message, onRetry }: { message: string; onRetry: () => unknown }) {
  const t = useT();
  return (
    <EntryFrame>
      <Failure message={message} onRetry={onRetry} />
      <Button type="link" block onClick={dropToken}>
        {t('common.signInAgain')}
      </Button>
      <ServerLine />
    </EntryFrame>
  );
}
