// How each kind of failure is shown. Identical messages share a key, so ten calls that fail alike show one.
import { feedback } from '../state/feedback';
import { translate } from '../state/i18n';
import { dropToken, useSession } from '../state/session';
import { isKiosk } from '../state/window';
import type { ApiError } from './error';

const networkMessageSeconds = 5;

let asking = false;

/** One dialog, however many calls fail. After "stay", only something that the user does brings it back. */
export function reportExpiry(background: boolean) {
  const { expired, token } = useSession.getState();
  if (!token) return;
  useSession.setState({ expired: true });
  if (asking || isKiosk() || (expired && background)) return;

  asking = true;
  feedback().modal.confirm({
    title: translate('common.systemPrompt'),
    content: translate('common.sessionExpired'),
    okText: translate('common.signInAgain'),
    cancelText: translate('common.cancel'),
    onOk: dropToken,
    afterClose: () => (asking = false),
  });
}

const asText = (data: unknown) => (typeof data === 'string' || data == null ? data : JSON.stringify(data));

export function report({ kind, message: text, reply }: ApiError) {
  if (kind === 'cancelled' || reply.code === 401 || isKiosk()) return;
  const { message, notification } = feedback();
  if (kind === 'network') message.error({ key: text, content: text, duration: networkMessageSeconds });
  else if (kind === 'throttled') message.warning({ key: text, content: text });
  else if (reply.code === 400 || reply.code === 500) message.error({ key: text, content: text });
  else notification.error({ key: text, title: text, description: asText(reply.data) });
}
