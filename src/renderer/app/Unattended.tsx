import { Result } from 'antd';
import { useEffect } from 'react';
import { deviceSession, type ConsoleDevice } from '@shared/system/pairing';
import { minute } from '@shared/core/time';
import { PairedScreen } from '@renderer/features/boards/wall/PairedScreen';
import { SelfService } from '@renderer/features/crib/self-service/SelfService';
import { host } from '../host/current';
import { useBackend, useServer } from '../state/backend';
import { useT } from '../state/i18n';
import { reloadWhenReachable } from './recover';
// The counter's links need the modules' pages.
import './modules';

/** A wall screen or a self-service counter, and nothing else of the console. */
export default function Unattended({ kind }: { kind: ConsoleDevice }) {
  const t = useT();
  const pairs = useBackend().has(deviceSession.self);
  // A proxy that is still starting also looks like a server that cannot pair.
  useEffect(() => {
    const timer = pairs ? undefined : setTimeout(() => void reloadWhenReachable(), minute);
    return () => clearTimeout(timer);
  }, [pairs]);
  // Nobody is at a wall to be told of an upgrade, and in a browser a reload is all that it takes.
  useEffect(() => {
    if (kind !== 'screen' || host.desktop) return undefined;
    return useServer.subscribe(({ health }, { health: before }) => {
      if (before && health?.version !== before.version) location.reload();
    });
  }, [kind]);
  if (!pairs) return <Result status="info" title={t('backend.noWall')} />;
  return kind === 'screen' ? <PairedScreen /> : <SelfService />;
}
