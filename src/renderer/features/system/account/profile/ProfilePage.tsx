import { UserOutlined } from '@ant-design/icons';
import { Alert, App, Avatar, Button, QRCode } from 'antd';
import { useEffect, useRef, useState, type ChangeEvent } from 'react';
import { maxImageBytes, megabyte } from '@shared/core/files';
import { isAdmin, profile } from '@shared/system/profile';
import { session } from '@shared/system/session';
import { submit, useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { PinDialog } from '../../pairing/PinDialog';
import { DetailsForm, PasswordForm } from './profile-forms';
import './profile.css';

const limit = maxImageBytes / megabyte;

/** The user's picture, and the facts that only an administrator can change. */
function Identity() {
  const t = useT();
  const { message } = App.useApp();
  const { user } = useAccount();
  const can = useCan();
  const chooser = useRef<HTMLInputElement>(null);
  const [busy, setBusy] = useState(false);

  async function upload({ target }: ChangeEvent<HTMLInputElement>) {
    const avatarfile = target.files?.[0];
    // So that choosing the same file again is a change too.
    target.value = '';
    if (!avatarfile) return;
    if (avatarfile.size > maxImageBytes) return void message.error(t('common.error.fileTooLarge', { limit }));
    setBusy(true);
    await submit(profile.changeAvatar, { avatarfile }).finally(() => setBusy(false));
    message.success(t('profile.avatarChanged'));
  }

  const roles = user.roles.map((role) => (
    <ColourTag key={role.roleName} colour={isAdmin([role]) ? 'gold' : 'default'}>
      {role.roleName}
    </ColourTag>
  ));
  const facts = {
    userName: user.userName,
    orgName: user.dept.deptName,
    roles:
      roles.length > 0 ? (
        <span className="profile-roles">{roles}</span>
      ) : (
        t(user.supplierId ? 'user.supplierRole' : 'profile.noRoles')
      ),
    createTime: user.createTime,
  };
  return (
    <>
      <div className="profile-picture">
        <Avatar size={88} src={user.avatar || undefined} icon={<UserOutlined aria-hidden />} alt="" />
        <div>
          <h2>{user.nickName}</h2>
          {can(profile.changeAvatar) && (
            <>
              <Button loading={busy} onClick={() => chooser.current?.click()}>
                {t('profile.changeAvatar')}
              </Button>
              <input ref={chooser} type="file" accept="image/png,image/jpeg" hidden onChange={upload} />
              <span className="muted">{t('profile.avatarHint', { limit })}</span>
            </>
          )}
        </div>
      </div>
      <dl className="profile-facts">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{t.field('profile', name)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

/** Read from the clock rather than counted down, since timers stop while a computer sleeps. */
function useSecondsUntil(end: number) {
  const [now, setNow] = useState(Date.now);
  const left = Math.max(0, Math.ceil((end - now) / 1000));
  const running = left > 0;
  useEffect(() => {
    const timer = running ? setInterval(() => setNow(Date.now()), 1000) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  return left;
}

function ExpiringCode({ code, end }: { code: string; end: number }) {
  const t = useT();
  const seconds = useSecondsUntil(end);
  return (
    <>
      <QRCode
        type="svg"
        value={code}
        size={168}
        bgColor="#fff"
        aria-label={t('profile.code.title')}
        status={seconds > 0 ? 'active' : 'expired'}
        statusRender={() => <strong role="status">{t('profile.code.expired')}</strong>}
      />
      <span role="timer">{seconds > 0 && t('profile.code.left', { seconds })}</span>
    </>
  );
}

function PersonalCode() {
  const t = useT();
  const query = useRead(session.personalCode, {}, { quiet: true });
  return (
    <div className="profile-code">
      <Loaded query={query}>
        {({ code, expires_in }) => (
          <>
            <ExpiringCode key={code} code={code} end={query.dataUpdatedAt + expires_in * 1000} />
            {query.error && <Alert type="error" showIcon title={query.error.message} />}
            <Button loading={query.isFetching} onClick={() => query.refetch()}>
              {t('profile.code.renew')}
            </Button>
          </>
        )}
      </Loaded>
      <span className="muted">{t('profile.code.hint')}</span>
    </div>
  );
}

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
      {can(profile.edit) && (
        <Panel title={t('profile.details')}>
          <DetailsForm />
        </Panel>
      )}
      {can(session.personalCode) && (
        <Panel title={t('profile.code.title')}>
          <PersonalCode />
          <ActionButtons
            actions={[
              !user.supplierId && { label: t('device.setPin'), run: () => show(<PinDialog name={user.nickName} />) },
            ]}
          />
        </Panel>
      )}
      <Panel title={t('profile.password')}>
        <PasswordForm />
      </Panel>
    </div>
  );
}
