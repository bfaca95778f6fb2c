import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { deviceSession } from '@shared/system/devices';
import { session } from '@shared/system/session';
import { call } from '@renderer/api/call';
import { useSession } from '@renderer/state/session';
import { BadgePrompt } from './BadgePrompt';
import { PairingCode } from './PairingCode';
import { useBearer, usePairing } from './use-pairing';
import { WorkerDesk } from './WorkerDesk';

const pollInterval = 15_000;

function PairedCounter({ token, onRevoked }: { token: string; onRevoked: () => unknown }) {
  const [worker, setWorker] = useState<{ token: string; idleSeconds: number }>();
  const [nextBadge, setNextBadge] = useState<string>();
  const ready = useBearer(worker?.token ?? token);
  const expired = useSession((state) => state.expired);
  const { data: self, error } = useQuery({
    queryKey: [deviceSession.self.path],
    queryFn: () => call(deviceSession.self, {}, { quiet: true, debounce: false, token }),
    enabled: ready && !worker,
    refetchInterval: ({ state }) => (state.data ? pollInterval : 2000),
  });

  const revoked = !worker && ready && (self === null || expired);
  useEffect(() => void (revoked && onRevoked()), [revoked, onRevoked]);
  if (worker && ready && expired) setWorker(undefined);

  function leave(next?: string) {
    setNextBadge(next);
    if (worker) call(session.signOut, {}, { quiet: true, token: worker.token }).catch(console.warn);
    setWorker(undefined);
  }

  if (!ready) return null;
  if (worker) return <WorkerDesk idleSeconds={worker.idleSeconds} onLeave={leave} />;
  if (!self) return <main className="badge-prompt">{error && <h1>{error.message}</h1>}</main>;
  return (
    <BadgePrompt
      {...self}
      scanned={nextBadge}
      onSignedIn={(signedIn) => {
        setNextBadge(undefined);
        setWorker({ token: signedIn, idleSeconds: self.idleSeconds });
      }}
    />
  );
}

/** A PC at which workers serve themselves. */
export function SelfService() {
  const { token, keep, forget } = usePairing('counter');
  if (token) return <PairedCounter key={token} token={token} onRevoked={forget} />;
  return <main className="kiosk">{token === null && <PairingCode kind="counter" onPaired={keep} />}</main>;
}
