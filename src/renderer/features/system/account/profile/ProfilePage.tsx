import { session } from '@shared/system/session';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PinDialog } from '../../pairing/PinDialog';
import { DetailsForm } from './profile-forms';
import { Identity } from './Identity';
import { PasswordForm } from './PasswordForm';
import { PersonalCode } from './PersonalCode';
import './profile.css';

export default function ProfilePage() {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const { show } = usePage();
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
          <ActionButtons
            actions={[{ label: t('device.setPin'), run: () => show(<PinDialog name={user.nickName} />) }]}
          />
        </Panel>
      )}
      <Panel title={t('profile.password')}>
        <PasswordForm />
      </Panel>
    </div>
  );
}
