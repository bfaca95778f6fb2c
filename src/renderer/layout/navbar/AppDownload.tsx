import { MobileOutlined } from '@ant-design/icons';
import { Modal, QRCode } from 'antd';
import { useState } from 'react';
import { holds } from '@shared/core/permissions';
import { builtInParameters } from '@shared/system/parameters';
import { useAccount } from '../../state/account';
import { useT } from '../../state/i18n';
import { IconButton } from './IconButton';
import { TerminalCode } from './TerminalCode';

function AppCode({ parameter }: { parameter: 'cncAppUrl' | 'itcAppUrl' }) {
  const t = useT();
  const { factory, permissions } = useAccount();
  const address = factory[parameter];
  const name = t(`layout.apps.${parameter}`);
  return (
    <figure className="app-code">
      <figcaption>{name}</figcaption>
      {address ? (
        <>
          <QRCode type="svg" value={address} size={190} aria-label={t('layout.apps.code', { name })} />
          <a href={address} target="_blank" rel="noreferrer" title={address}>
            {address}
          </a>
        </>
      ) : (
        <div className="app-code-unset">
          <strong>{t('layout.apps.unset')}</strong>
          {holds(permissions, 'system:config:edit') ? (
            <span>
              {t('layout.apps.whereToSet')} <code>{builtInParameters[parameter].key}</code>
            </span>
          ) : (
            t('layout.apps.askAdministrator')
          )}
        </div>
      )}
    </figure>
  );
}

export function AppDownload() {
  const t = useT();
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton label={t('layout.apps.title')} icon={<MobileOutlined />} onClick={() => setOpen(true)} />
      <Modal
        open={open}
        onCancel={() => setOpen(false)}
        title={t('layout.apps.title')}
        width={460}
        footer={null}
        centered
        destroyOnHidden
      >
        <TerminalCode />
        <div className="app-codes">
          <AppCode parameter="cncAppUrl" />
          <AppCode parameter="itcAppUrl" />
        </div>
      </Modal>
    </>
  );
}
