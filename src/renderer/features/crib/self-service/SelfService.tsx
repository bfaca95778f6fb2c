import { useQuery } from '@tanstack/react-query';
import { Alert } from 'antd';
import { useEffect, useState } from 'react';
import { deviceSession } from '@shared/system/pairing';
import { session } from '@shared/system/session';
import { call } from '@renderer/api/call';
import { useSession } from '@renderer/state/session';
import { BadgePrompt } from './BadgePrompt';
import { PairingCode } from '@renderer/features/system/pairing/PairingCode';
import { useBearer, usePairing } from '@renderer/features/system/pairing/use-pairing';
import { WorkerDesk, type Leaving } from './WorkerDesk';

const pollInterval = 15_000;
const noticeTime = 30_000;

interface Props {
  token: string;
  onRevoked: () => unknown;
  onNotice: (notice: string) => void;
}

function PairedCounter({ token, onRevoked, onNotice }: Props) {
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

  function leave({ nextBadge: next, notice }: Leaving) {
    setNextBadge(next);
    if (notice) onNotice(notice);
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
  const [notice, setNotice] = useState<{ text: string }>();
  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), noticeTime);
    return () => clearTimeout(timer);
  }, [notice]);

  if (!token) return <main className="kiosk">{token === null && <PairingCode kind="counter" onPaired={keep} />}</main>;
  return (
    <>
      <PairedCounter key={token} token={token} onRevoked={forget} onNotice={(text) => setNotice({ text })} />
      {notice && (
        <Alert
          className="counter-notice"
          type="error"
          showIcon
          title={notice.text}
          closable={{ onClose: () => setNotice(undefined) }}
        />
      )}
    </>
  );
}
