import { UserOutlined } from '@ant-design/icons';
import { App, Avatar, Button } from 'antd';
import { useRef, useState, type ChangeEvent } from 'react';
import { isAdmin } from '@shared/core/guards';
import { maxImageBytes, megabyte } from '@shared/core/files';
import { profile } from '@shared/system/profile';
import { submit } from '@renderer/api/queries';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';

const limit = maxImageBytes / megabyte;

/** The user's picture, and the facts that only an administrator can change. */
export function Identity() {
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
    roles: roles.length > 0 ? <span className="profile-roles">{roles}</span> : t('profile.noRoles'),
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
