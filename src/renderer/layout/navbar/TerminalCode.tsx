import { useQuery } from '@tanstack/react-query';
import { QRCode } from 'antd';
import { isLoopback } from '@shared/core/addresses';
import { trustPaths } from '@shared/core/certificates';
import { terminalPath } from '@shared/core/terminal-path';
import { host } from '../../host/current';
import { useT } from '../../state/i18n';
import { useWindowState } from '../../state/window';

/** The server as a phone knows it, or why no phone can reach it. */
async function findServer(): Promise<{ origin: string } | { lack: 'demo' | 'notShared' | 'onlyHere' }> {
  const connection = useWindowState.getState().desktop?.connection;
  if (connection?.kind === 'demo') return { lack: 'demo' };
  if (connection?.kind === 'factory') {
    const origin = (await host.desktop?.getThisPc())?.sharing.addresses?.[0];
    return origin ? { origin } : { lack: 'notShared' };
  }
  const { origin, hostname } = new URL(connection?.url ?? location.href);
  return isLoopback(hostname) ? { lack: 'onlyHere' } : { origin };
}

export function TerminalCode() {
  const t = useT();
  const { data: server } = useQuery({ queryKey: [terminalPath], queryFn: findServer, gcTime: 0 });
  if (!server) return null;
  const name = t('layout.apps.terminal.name');
  const origin = 'origin' in server && server.origin;
  return (
    <figure className="terminal-code">
      {origin && (
        <QRCode type="svg" value={origin + terminalPath} size={150} aria-label={t('layout.apps.code', { name })} />
      )}
      <figcaption>
        <b>{name}</b>
        {'lack' in server ? (
          <span>{t(`layout.apps.terminal.${server.lack}`, { path: terminalPath })}</span>
        ) : (
          <>
            <span>{t('layout.apps.terminal.hint')}</span>
            <a href={server.origin + terminalPath} target="_blank" rel="noreferrer">
              {server.origin + terminalPath}
            </a>
            {server.origin.startsWith('https:') && (
              <span className="muted">{t('layout.apps.terminal.warning', { path: trustPaths.page })}</span>
            )}
          </>
        )}
      </figcaption>
    </figure>
  );
}
