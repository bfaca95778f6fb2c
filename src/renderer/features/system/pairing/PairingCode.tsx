import { useEffect, useState } from 'react';
import { deviceSession, type ConsoleDevice } from '@shared/system/pairing';
import { call } from '@renderer/api/call';
import { messageOf } from '@renderer/api/error';
import { useT } from '@renderer/state/i18n';
import './devices.css';

const pollInterval = 2000;
const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

type Shown = { code: string } | { problem: string };

/** Shows one code after another until one is entered, through any loss of the server. */
async function waitForPairing(kind: ConsoleDevice, stopped: AbortSignal, show: (shown: Shown) => void) {
  let offer: { code: string; token: string; until: number } | undefined;
  for (; !stopped.aborted; await pause(pollInterval)) {
    try {
      // The old token is asked about once more before it is given up, in case its code was entered at the last moment.
      const isOver = !offer || offer.until < Date.now();
      if (offer && (await call(deviceSession.self, {}, { quiet: true, debounce: false, token: offer.token })))
        return offer.token;
      if (!offer || isOver) {
        const { expires_in: seconds, ...issued } = await call(
          deviceSession.newCode,
          { kind },
          { quiet: true, isToken: false },
        );
        offer = { ...issued, until: Date.now() + seconds * 1000 };
      }
      show(offer);
    } catch (error) {
      show({ problem: messageOf(error) });
    }
  }
  return undefined;
}

export function PairingCode({ kind, onPaired }: { kind: ConsoleDevice; onPaired: (token: string) => Promise<void> }) {
  const t = useT();
  const [shown, setShown] = useState<Shown>();
  useEffect(() => {
    const stop = new AbortController();
    void waitForPairing(kind, stop.signal, setShown).then((token) => (token ? onPaired(token) : undefined));
    return () => stop.abort();
  }, [kind, onPaired]);

  return (
    <div className="pairing">
      <h1>{t(`device.pairTitle.${kind}`)}</h1>
      <p className={shown && 'code' in shown ? 'pairing-code' : 'pairing-problem'} role="status">
        {shown && ('code' in shown ? shown.code.replace(/^.../, '$& ') : shown.problem)}
      </p>
      <p>{t('device.pairHow', { menu: `${t('menu.system')} › ${t('menu.devices')}` })}</p>
      <p>{t('device.codeRenews')}</p>
    </div>
  );
}
