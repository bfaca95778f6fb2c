// How each kind of failure is shown. Identical messages share a key, so ten calls that fail alike show one.
import * as z from 'zod';
import { revocationCause, type RevocationCause } from '@shared/system/session';
import { host } from '../host/current';
import { feedback } from '../state/feedback';
import { translate } from '../state/i18n';
import { useSession } from '../state/session';
import { isKiosk } from '../state/window';
import type { ApiError } from './error';

const networkMessageSeconds = 5;

let asking = false;

/** The cause that a refusal with code 401 gives, if someone ended the session. */
export const revocationIn = ({ reply }: ApiError) =>
  z.object({ cause: revocationCause }).safeParse(reply.data).data?.cause;

/** Nothing of the user's stays on screen. A wall or a counter goes its own way, as when its token has run out. */
export async function closeConsole(revoked: RevocationCause) {
  const { token, unattended } = useSession.getState();
  if (unattended) return reportExpiry(true);
  useSession.setState({ token: null, expired: false, signingIn: false, revoked });
  feedback().notification.destroy();
  // Another tab may have signed in since.
  if ((await host.readToken()) === token) await host.saveToken(null);
}

/** One dialog, however many calls fail. After "stay", a failure marked `onlyOnce` does not bring it back. */
export function reportExpiry(onlyOnce: boolean) {
  const { expired, token, unattended, signingIn } = useSession.getState();
  if (!token) return;
  useSession.setState({ expired: true });
  if (asking || signingIn || unattended || (expired && onlyOnce)) return;

  asking = true;
  let accepted = false;
  const dialog = feedback().modal.confirm({
    title: translate('common.systemPrompt'),
    content: translate('common.sessionExpired'),
    okText: translate('common.signInAgain'),
    cancelText: translate('common.cancel'),
    // The dialog can open under someone's typing, and their next Enter or space must not be taken for a password.
    focusable: { autoFocusButton: 'cancel' },
    onOk: () => void (accepted = true),
    afterClose() {
      asking = false;
      unsubscribe();
      // Only now, or this dialog would take the focus back from the form.
      if (accepted && useSession.getState().token === token) useSession.setState({ signingIn: true });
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
