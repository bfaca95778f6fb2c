import { Result } from 'antd';
import { useEffect } from 'react';
import type { DeviceKind } from '@shared/system/pairing';
import { minute } from '@shared/core/time';
import { useOwnBackend } from '../api/backend';
import { PairedScreen } from '@renderer/features/boards/wall/PairedScreen';
import { SelfService } from '@renderer/features/crib/self-service/SelfService';
import { useT } from '../state/i18n';
import { reloadWhenReachable } from './recover';

/** A wall screen or a self-service counter, and nothing else of the console. */
export default function Unattended({ kind }: { kind: DeviceKind }) {
  const t = useT();
  const own = useOwnBackend();
  // A proxy that is still starting looks like another backend too.
  useEffect(() => {
    const timer = own ? undefined : setTimeout(() => void reloadWhenReachable(), minute);
    return () => clearTimeout(timer);
  }, [own]);
  if (!own) return <Result status="info" title={t('backend.noWall')} />;
  return kind === 'screen' ? <PairedScreen /> : <SelfService />;
}
