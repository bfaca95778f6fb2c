import { session } from '@shared/system/session';
import { useRead } from '@renderer/api/queries';
import { useT } from '@renderer/state/i18n';
import { useSession } from '@renderer/state/session';
import { Wall } from './Wall';

/** The wall screen in its own window, on the console's sign-in. It never shows a dialog. */
export function KioskWall() {
  const t = useT();
  const signedIn = useSession((state) => state.token !== null);
  const { data: account, error } = useRead(session.info, {}, { enabled: signedIn, quiet: true });
  const waiting = signedIn && error?.reply.code !== 401 ? error?.message : t('wall.signInFirst');
  return (
    <main className="kiosk">
      {account ? <Wall factory={account.factory} /> : <p className="kiosk-waiting">{waiting}</p>}
      <p className="kiosk-hint" data-lasting={!account}>
        {t('wall.leaveHint')}
      </p>
    </main>
  );
}
