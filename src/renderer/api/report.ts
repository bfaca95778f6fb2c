// How each kind of failure is shown. Identical messages share a key, so ten calls that fail alike show one.
import { session } from '@shared/system/session';
import { feedback } from '../state/feedback';
import { translate } from '../state/i18n';
import { dropToken, useSession } from '../state/session';
import { isKiosk } from '../state/window';
import type { ApiError } from './error';
import { commonHeaders, transmit } from './transport';

const networkMessageSeconds = 5;

let asking = false;

/** The server is told in case it still knows the token, but nobody waits for a server that may be away. */
function signInAgain() {
  const { method, path: url } = session.signOut;
  transmit({ method, url, headers: commonHeaders(true) }, () => false).catch(console.warn);
  return dropToken();
}

/** One dialog, however many calls fail. After "stay", a failure marked `onlyOnce` does not bring it back. */
export function reportExpiry(onlyOnce: boolean) {
  const { expired, token, unattended } = useSession.getState();
  if (!token) return;
  useSession.setState({ expired: true });
  if (asking || unattended || (expired && onlyOnce)) return;

  asking = true;
  const dialog = feedback().modal.confirm({
    title: translate('common.systemPrompt'),
    content: translate('common.sessionExpired'),
    okText: translate('common.signInAgain'),
    cancelText: translate('common.cancel'),
    // The dialog can open under someone's typing, and their next Enter or space must not sign them out.
    focusable: { autoFocusButton: 'cancel' },
    onOk: signInAgain,
    afterClose() {
      asking = false;
      unsubscribe();
    },
  });
  // Signing in or out elsewhere settles the question.
  const unsubscribe = useSession.subscribe((now) => now.token !== token && dialog.destroy());
}

export const asText = (data: unknown) => (typeof data === 'string' || data == null ? data : JSON.stringify(data));

export function report({ kind, message: text, reply }: ApiError) {
  if (kind === 'cancelled' || isKiosk()) return;
  const { message, notification } = feedback();
  if (kind === 'network') message.error({ key: text, content: text, duration: networkMessageSeconds });
  else if (kind === 'throttled') message.warning({ key: text, content: text });
  else if ([400, 401, 500].includes(reply.code ?? 500)) message.error({ key: text, content: text });
  else notification.error({ key: text, title: text, description: asText(reply.data) });
}
