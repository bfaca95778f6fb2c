import { session } from '@shared/system/session';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { DetailsForm } from './DetailsForm';
import { Identity } from './Identity';
import { PasswordForm } from './PasswordForm';
import { PersonalCode } from './PersonalCode';
import './profile.css';

export default function ProfilePage() {
  const t = useT();
  const can = useCan();
  return (
    <div className="profile">
      <Panel>
        <Identity />
      </Panel>
      <Panel title={t('profile.details')}>
        <DetailsForm />
      </Panel>
      {can(session.personalCode) && (
        <Panel title={t('profile.code.title')}>
          <PersonalCode />
        </Panel>
      )}
      <Panel title={t('profile.password')}>
        <PasswordForm />
      </Panel>
    </div>
  );
}
