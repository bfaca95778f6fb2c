import { Result } from 'antd';
import { useOwnBackend } from '../api/backend';
import { useLiveUpdates } from '../api/live';
import { KioskWall } from '../features/boards/wall/KioskWall';
import { useT } from '../state/i18n';

/** The kiosk window: the wall screen and nothing else. */
export default function Kiosk() {
  const t = useT();
  const own = useOwnBackend();
  useLiveUpdates(own);
  return own ? <KioskWall /> : <Result status="info" title={t('backend.noWall')} />;
}
