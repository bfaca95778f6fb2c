import { useEffect, useState } from 'react';
import { useLiveUpdates } from '@renderer/api/live';
import { useT } from '@renderer/state/i18n';
import { usePreferences } from '@renderer/state/preferences';
import { useSession } from '@renderer/state/session';
import { isKiosk } from '@renderer/state/window';
import { PairingCode } from '@renderer/features/system/pairing/PairingCode';
import { useBearer, usePairing } from '@renderer/features/system/pairing/use-pairing';
import { useWall, Wall } from './Wall';

function LiveWall({ orgId, onRefused }: { orgId?: number; onRefused: () => unknown }) {
  const query = useWall(orgId);
  const expired = useSession((state) => state.expired);
  useLiveUpdates();
  useEffect(() => void (expired && onRefused()), [expired, onRefused]);
  return query.data ? <Wall query={query} /> : <p className="kiosk-waiting">{query.error?.message}</p>;
}

/** The wall by itself, on its own token. An unpaired kiosk window borrows the console's sign-in, and else shows a code. */
export function PairedScreen() {
  const t = useT();
  const { token, keep, forget } = usePairing('screen');
  const userToken = useSession((state) => state.userToken);
  const [endedSignIn, setEndedSignIn] = useState<string | null>(null);
  const borrowed = token === null && isKiosk() && userToken !== endedSignIn ? userToken : null;
  const bearer = token ?? borrowed;
  const ready = useBearer(bearer);
  const orgId = usePreferences((state) => state.kioskOrgId) ?? undefined;

  return (
    <main className="kiosk">
      {ready && token && <LiveWall key={token} onRefused={forget} />}
      {ready && borrowed && <LiveWall key={borrowed} orgId={orgId} onRefused={() => setEndedSignIn(borrowed)} />}
      {token === null && !borrowed && <PairingCode kind="screen" onPaired={keep} />}
      {isKiosk() && (
        <p className="kiosk-hint" data-lasting={!bearer}>
          {t('wall.leaveHint')}
        </p>
      )}
    </main>
  );
}
