// A paired device's token outlives every sign-in, so it is kept apart from the user's.
import Cookies from 'js-cookie';
import type { DeviceKind } from '@shared/system/pairing';
import { host } from '@renderer/host/current';
import { feedback } from '@renderer/state/feedback';
import { translate } from '@renderer/state/i18n';

/** Browsers keep no cookie longer than 400 days, so it is written again whenever it is read. */
const cookies = Cookies.withAttributes({
  path: '/',
  sameSite: 'strict',
  secure: location.protocol === 'https:',
  expires: 400,
});
const cookieOf = (kind: DeviceKind) => `Device-Token-${kind}`;

export async function saveDeviceToken(name: DeviceKind, value: string | null) {
  if (host.desktop) {
    const place = await host.desktop.writeSecret({ name, value });
    if (value && place === 'memory') feedback().message.warning(translate('device.notKept'), 60);
  } else if (value) cookies.set(cookieOf(name), value);
  else cookies.remove(cookieOf(name));
}

export async function readDeviceToken(kind: DeviceKind): Promise<string | null> {
  if (host.desktop) return host.desktop.readSecret(kind);
  const token = cookies.get(cookieOf(kind)) ?? null;
  await saveDeviceToken(kind, token);
  return token;
}
