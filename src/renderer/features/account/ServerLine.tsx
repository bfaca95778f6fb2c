import { Link } from 'react-router-dom';
import { useT } from '@renderer/state/i18n';
import { useWindowState } from '@renderer/state/window';

/** On the desktop: which server the app uses, and the way to change it. */
export function ServerLine() {
  const t = useT();
  const connection = useWindowState((state) => state.desktop?.connection);
  if (!connection) return null;
  return (
    <div className="entry-footer">
      <span className="muted">
        {connection.kind === 'remote' ? connection.url : t(`desktop.using.${connection.kind}`)}
      </span>
      <Link to="/connect">{t('desktop.change')}</Link>
    </div>
  );
}
