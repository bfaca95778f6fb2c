import { call } from '../api/call';
import { routes } from '../api/routes';
import { endSession, useSession } from '../api/session';
import { t } from '../api/texts';

const revoke = (token: string) => void call(routes.signOut, {}, { token }).catch(console.warn);

export async function beginSession(token: string) {
  const account = await call(routes.info, {}, { token });
  if (account.user.supplierId) {
    revoke(token);
    throw new Error(t('terminal.signIn.notForSuppliers'));
  }
  useSession.setState({ signedIn: { token, account }, notice: null });
}

/** Does not wait for the server, so it works with no network too. */
export function signOut(notice?: string) {
  const { signedIn } = useSession.getState();
  endSession(notice);
  if (signedIn) revoke(signedIn.token);
}
