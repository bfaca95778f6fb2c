import { useEffect } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { useAccount } from '../api/session';
import { useTablet } from '../api/tablet';
import { t } from '../api/texts';
import { Icon } from '../kit/Icon';
import { signOut } from '../sign-in/sign-in';

/** On a shared tablet, so that nobody works in the name of the one before, or starts on their screen. */
export function WhoBar() {
  const isShared = useTablet((state) => !!state.tablet);
  const name = useAccount()?.user.nickName;
  const navigate = useNavigate();
  const { pathname } = useLocation();
  useEffect(() => {
    if (isShared && !name && pathname !== '/') void navigate('/', { replace: true });
  }, [isShared, name, pathname, navigate]);

  if (!isShared || !name) return null;
  return (
    <aside className="who">
      <Icon name="person" />
      <b>{name}</b>
      <button type="button" onClick={() => signOut()}>
        {t('terminal.signOut')}
      </button>
    </aside>
  );
}
