import { languageNames } from '@shared/core/i18n/languages';
import { useAccount, useCan } from '../api/session';
import { t, useLanguage } from '../api/texts';
import { Button } from '../kit/Button';
import { Row } from '../kit/Row';
import { Screen } from '../kit/Screen';
import { signOut } from '../sign-in/sign-in';
import { screens } from './screens';

export function MeScreen() {
  const user = useAccount()?.user;
  const can = useCan();
  const { language } = useLanguage();
  return (
    <Screen title={t('terminal.me')} footer={<Button onClick={() => signOut()}>{t('terminal.signOut')}</Button>}>
      <Row icon="person" title={user?.nickName} detail={user?.dept.deptName} />
      {screens.map(
        ({ path, row }) =>
          row &&
          (!row.permission || can(row.permission)) && <Row key={path} icon={row.icon} title={t(row.label)} to={path} />,
      )}
      <Row title={t('common.language')} end={languageNames[language]} to="/language" />
    </Screen>
  );
}
