import { isKiosk, useWindowState } from '../state/window';

const retryInterval = 5000;

/** Nobody is there to press "reload". */
export const isUnattended = () =>
  isKiosk() ||
  useWindowState.getState().desktop?.window === 'counter' ||
  ['/bind', '/counter'].includes(location.pathname);

/** Waits until the server answers, because a browser that shows its own error page never retries. */
export async function reloadWhenReachable() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, retryInterval));
    const reply = await fetch(location.href, { cache: 'no-store', signal: AbortSignal.timeout(retryInterval) }).catch(
      () => undefined,
    );
    if (reply?.ok) return location.reload();
  }
}
