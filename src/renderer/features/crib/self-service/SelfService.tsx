import { IdcardOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Alert, Button, Input } from 'antd';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { deviceSession, isPin } from '@shared/system/pairing';
import { session } from '@shared/system/session';
import { call } from '@renderer/api/call';
import { ApiError, messageOf } from '@renderer/api/error';
import { beep } from '@renderer/kit/inputs/beep';
import type { Pace } from '@renderer/kit/inputs/scanner-keys';
import { useScanner } from '@renderer/kit/inputs/use-scanner';
import { LanguageSelector } from '@renderer/kit/LanguageSelector';
import { useVersionPolling, VersionNotice } from '@renderer/kit/VersionNotice';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { PairingCode } from '@renderer/features/system/pairing/PairingCode';
import { useBearer, usePairing } from '@renderer/features/system/pairing/use-pairing';
import type { Offered } from '../counter/state';
import { WorkerDesk, type Leaving } from './WorkerDesk';
import '@renderer/features/system/pairing/devices.css';

interface BadgePromptProps {
  name: string;
  idleSeconds: number;
  /** A badge that was scanned while the worker before was still signed in. */
  scanned?: string;
  onSignedIn: (token: string, badge: string) => void;
}

const refusedAs = (error: unknown, key: string) => error instanceof ApiError && error.reply.error === key;

/** While a PIN is awaited, the next worker may scan their badge instead. That must not count as a wrong PIN. */
async function signIn(text: string, pace: Pace, awaited: string | undefined) {
  const input = awaited && pace === 'hand' ? { badge: awaited, pin: text } : { badge: text, awaited };
  const opened = await call(deviceSession.signIn, input, { quiet: true });
  // Digits that were another's badge would have asked for that person's PIN.
  return { badge: opened && awaited && isPin(text) ? awaited : input.badge, session: opened };
}

/** It is always a password field, which hides the badge and the PIN, and turns input methods off. */
function BadgePrompt({ name, idleSeconds, scanned, onSignedIn }: BadgePromptProps) {
  const t = useT();
  const [typed, setTyped] = useState('');
  const [badge, setBadge] = useState<string>();
  const [problem, setProblem] = useState<string>();

  const scanner = useScanner();
  const latest = useRef<Promise<unknown>>(undefined);

  function startOver() {
    setBadge(undefined);
    setTyped('');
    setProblem(undefined);
  }
  useEffect(() => {
    const timer = setTimeout(startOver, idleSeconds * 1000);
    return () => clearTimeout(timer);
  }, [typed, badge, problem, idleSeconds]);

  /** Scans go to the server in their order, and only the latest one's answer counts. */
  async function send(text: string, pace: Pace) {
    if (!text.trim()) return;
    setTyped('');
    setProblem(undefined);
    const answer = Promise.allSettled([latest.current]).then(() => signIn(text, pace, badge));
    latest.current = answer;
    const [outcome] = await Promise.allSettled([answer]);
    if (latest.current !== answer) return;
    if (outcome.status === 'fulfilled')
      return outcome.value.session
        ? onSignedIn(outcome.value.session.access_token, outcome.value.badge)
        : setBadge(outcome.value.badge);
    if (!refusedAs(outcome.reason, 'device.error.wrongPin')) setBadge(undefined);
    setProblem(messageOf(outcome.reason));
    beep('refusal');
  }

  const sendScanned = useEffectEvent(send);
  useEffect(() => {
    const timer = setTimeout(() => void sendScanned(scanned ?? '', 'scanner'));
    return () => clearTimeout(timer);
  }, [scanned]);

  useVersionPolling();
  const prompt = t(badge ? 'device.typePin' : 'device.scanBadge');
  return (
    <main className="badge-prompt">
      <header>
        <span>{name}</span>
        <LanguageSelector />
      </header>
      <VersionNotice />
      <IdcardOutlined aria-hidden />
      <h1>{prompt}</h1>
      <Input
        autoFocus
        type="password"
        size="large"
        autoComplete="off"
        inputMode={badge ? 'numeric' : undefined}
        aria-label={prompt}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={(event) => {
          if (scanner.struck(event) === 'enter') void send(scanner.finish(typed), scanner.pace());
          if (event.key === 'Escape') startOver();
        }}
        onBlur={({ target }) => setTimeout(() => target.focus(), 300)}
      />
      <div className="badge-outcome">
        {problem && <Alert type="error" showIcon title={problem} />}
        {badge && (
          <Button size="large" onClick={startOver}>
            {t('common.cancel')}
          </Button>
        )}
      </div>
    </main>
  );
}

const pollInterval = 15_000;
const noticeTime = 30_000;

interface Props {
  token: string;
  onRevoked: () => unknown;
  onNotice: (notice: string) => void;
}

function PairedCounter({ token, onRevoked, onNotice }: Props) {
  const [worker, setWorker] = useState<{ token: string; idleSeconds: number; offered?: Offered }>();
  const [next, setNext] = useState<Leaving>({});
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

  function leave({ notice, ...passedOn }: Leaving) {
    setNext(passedOn);
    if (notice) onNotice(notice);
    if (worker) call(session.signOut, {}, { quiet: true, token: worker.token }).catch(console.warn);
    setWorker(undefined);
  }

  if (!ready) return null;
  if (worker) return <WorkerDesk idleSeconds={worker.idleSeconds} offered={worker.offered} onLeave={leave} />;
  if (!self) return <main className="badge-prompt">{error && <h1>{error.message}</h1>}</main>;
  return (
    <BadgePrompt
      {...self}
      scanned={next.nextBadge}
      onSignedIn={(signedIn, badge) => {
        // Whoever comes in place of the person whom the giver saw is offered nothing.
        const offered = badge === next.nextBadge ? next.offered : undefined;
        setNext({});
        setWorker({ token: signedIn, idleSeconds: self.idleSeconds, offered });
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
