import { Button } from 'antd';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { host } from '@renderer/host/current';
import { onDemand } from '@renderer/kit/on-demand';
import { useT } from '@renderer/state/i18n';
import { useWindowState } from '@renderer/state/window';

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
