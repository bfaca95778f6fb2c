import { Result } from 'antd';
import type { DeviceKind } from '@shared/system/devices';
import { useOwnBackend } from '../api/backend';
import { PairedScreen } from '../features/devices/PairedScreen';
import { SelfService } from '../features/devices/SelfService';
import { useT } from '../state/i18n';

/** A wall screen or a self-service counter, and nothing else of the console. */
export default function Unattended({ kind }: { kind: DeviceKind }) {
  const t = useT();
  if (!useOwnBackend()) return <Result status="info" title={t('backend.noWall')} />;
  return kind === 'screen' ? <PairedScreen /> : <SelfService />;
}
