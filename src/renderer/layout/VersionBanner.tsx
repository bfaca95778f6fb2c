import { useState } from 'react';
import { useLocation } from 'react-router-dom';
import { wallPath } from '@shared/boards/wall-path';
import { VersionNotice } from '../kit/VersionNotice';
import { useServerVersion, versionAdvice } from '../state/version';
import { reserveRoom } from './reserve-room';

/** Once closed, it returns with the next sign-in or the server's next version. The wall never has it. */
export function VersionBanner() {
  const server = useServerVersion();
  const [closedFor, setClosedFor] = useState<string>();
  const onWall = useLocation().pathname === wallPath;
  if (!versionAdvice(server) || closedFor === server || onWall) return null;
  return (
    <div ref={reserveRoom}>
      <VersionNotice banner closable={{ onClose: () => setClosedFor(server) }} />
    </div>
  );
}
