// A paired device's token outlives every sign-in, so it is kept apart from the user's.
import Cookies from 'js-cookie';
import { useCallback, useEffect, useState } from 'react';
import type { ConsoleDevice } from '@shared/system/pairing';
import { host } from '@renderer/host/current';
import { feedback } from '@renderer/state/feedback';
import { translate } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';

/** Browsers keep no cookie longer than 400 days, so it is written again whenever it is read. */
const cookies = Cookies.withAttributes({
  path: '/',
  sameSite: 'strict',
  secure: location.protocol === 'https:',
  expires: 400,
});
const cookieOf = (kind: ConsoleDevice) => `Device-Token-${kind}`;

export async function saveDeviceToken(name: ConsoleDevice, value: string | null) {
  if (host.desktop) {
    const place = await host.desktop.writeSecret({ name, value });
    if (value && place === 'memory') feedback().message.warning(translate('device.notKept'), 60);
  } else if (value) cookies.set(cookieOf(name), value);
  else cookies.remove(cookieOf(name));
}

export async function readDeviceToken(kind: ConsoleDevice): Promise<string | null> {
  if (host.desktop) return host.desktop.readSecret(kind);
  const token = cookies.get(cookieOf(kind)) ?? null;
  await saveDeviceToken(kind, token);
  return token;
}

const lookInterval = 10_000;

/**
 * This device's token: undefined while it is being read, and null if there is none. Meanwhile the page is unattended,
 * so it shows no dialog, and what other windows do about their sign-in does not change its token.
 */
export function usePairing(kind: ConsoleDevice) {
  const [token, setToken] = useState<string | null>();
  useEffect(() => {
    useSession.setState((now) => ({ unattended: true, userToken: now.unattended ? now.userToken : now.token }));
    void readDeviceToken(kind).then(setToken);
    return () => useSession.setState((now) => ({ unattended: false, token: now.userToken, expired: false }));
  }, [kind]);

  // The console may pair this PC meanwhile, and a key store may be slow to unlock.
  useEffect(() => {
    const look = () => void readDeviceToken(kind).then((saved) => saved && setToken(saved));
    const timer = token === null ? setInterval(look, lookInterval) : undefined;
    return () => clearInterval(timer);
  }, [kind, token]);

  const keep = useCallback((paired: string) => saveDeviceToken(kind, paired).then(() => setToken(paired)), [kind]);

  /** The console may have paired this PC anew, which is what ended the old token. */
  const forget = useCallback(async () => {
    const saved = await readDeviceToken(kind);
    if (saved === token) await saveDeviceToken(kind, null);
    setToken(saved === token ? null : saved);
  }, [kind, token]);

  return { token, keep, forget };
}

/** Makes every call bear this token. Says whether they do yet. */
export function useBearer(token: string | null) {
  useEffect(() => useSession.setState({ token, expired: false }), [token]);
  return useSession((state) => state.token === token);
}
