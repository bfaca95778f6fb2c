import { useEffect, useState } from 'react';
import { minute } from '@shared/core/time';
import { ApiError, messageOf } from '@renderer/api/error';
import { useStrayScans } from '@renderer/kit/inputs/use-stray-scans';
import { call } from '../api/call';
import { routes } from '../api/routes';
import type { Tablet } from '../api/tablet';
import { t } from '../api/texts';
import { Button } from '../kit/Button';
import { Languages } from '../kit/Languages';
import { NumberPad } from '../kit/NumberPad';
import { showFailure } from '../kit/Result';
import { Scanner } from '../kit/Scanner';
import { Screen } from '../kit/Screen';
import { beginSession } from './sign-in';

interface PinProps {
  onPin: (pin: string) => Promise<void>;
  /** The next person may scan their badge instead. */
  onScan: (text: string) => Promise<void>;
  onCancel: () => void;
}

function PinScreen({ onPin, onScan, onCancel }: PinProps) {
  const [pin, setPin] = useState('');
  const [problem, setProblem] = useState<string>();
  useStrayScans(({ text }) => onScan(text).catch(showFailure));
  useEffect(() => {
    const timer = setTimeout(onCancel, minute);
    return () => clearTimeout(timer);
  }, [pin, onCancel]);

  async function send() {
    try {
      await onPin(pin);
    } catch (error) {
      setPin('');
      if (error instanceof ApiError && error.reply.error === 'device.error.wrongPin')
        return setProblem(messageOf(error));
      onCancel();
      throw error;
    }
  }
  const keys = (
    <>
      <NumberPad value={pin} onChange={setPin} keepZeros maxLength={8} />
      <Button tone="primary" disabled={pin.length < 4} onClick={send}>
        {t('terminal.signIn.submit')}
      </Button>
    </>
  );
  return (
    <Screen title={t('terminal.tablet.typePin')} back={onCancel} footer={keys}>
      <p className="card figure centred">{'•'.repeat(pin.length) || '\u00A0'}</p>
      {problem && (
        <p className="note bad" role="alert">
          {problem}
        </p>
      )}
    </Screen>
  );
}

/** A paired tablet's first screen. A printed badge is enough, and a badge number needs its PIN. */
export function BadgeScreen({ tablet: { token, name, machine } }: { tablet: Tablet }) {
  const [awaited, setAwaited] = useState<string>();

  async function signIn(badge: string, pin?: string) {
    const opened = await call(routes.badgeSignIn, { badge, pin, awaited: pin ? undefined : awaited }, { token });
    if (opened) await beginSession(opened.access_token);
    else setAwaited(badge);
  }

  if (awaited)
    return (
      <PinScreen
        key={awaited}
        onPin={(pin) => signIn(awaited, pin)}
        onScan={signIn}
        onCancel={() => setAwaited(undefined)}
      />
    );
  return (
    <Screen title={machine?.name ?? name} footer={<Languages />}>
      <Scanner forBadge prompt={t('terminal.tablet.scanBadge')} onCode={signIn} />
    </Screen>
  );
}
