import { Alert, Button, Checkbox, InputNumber, Switch, Typography } from 'antd';
import { useId, useState } from 'react';
import type { DesktopApi } from '@shared/system/desktop/ipc';
import { sharingForm, type SharingState } from '@shared/system/desktop/this-pc';
import { tlsParts, type TlsPart } from '@shared/core/certificates';
import type { Message } from '@shared/core/i18n/messages';
import { useT } from '@renderer/state/i18n';
import { Fingerprint } from './Fingerprint';

interface Props {
  desktop: DesktopApi;
  sharing: SharingState;
  onChange: () => Promise<void>;
}

function Addresses({ addresses, visitor }: { addresses: string[]; visitor: string | null }) {
  const t = useT();
  if (addresses.length === 0) return <Alert type="warning" showIcon title={t('desktop.pc.noNetwork')} />;
  const list = addresses.map((address) => (
    <Typography.Text key={address} className="this-pc-address" copyable>
      {address}
    </Typography.Text>
  ));
  const description = (
    <>
      {list}
      <p>{visitor ? t('desktop.pc.visited', { address: visitor }) : t('desktop.pc.notVisited')}</p>
    </>
  );
  return (
    <Alert
      type={visitor ? 'success' : 'warning'}
      role="status"
      title={t('desktop.pc.addresses')}
      description={description}
    />
  );
}

/** The switch acts at once, with the port and certificate below it. While it is on, changes to those wait for "Apply". */
export function SharingSettings({ desktop, sharing, onChange }: Props) {
  const t = useT();
  const id = useId();
  const [port, setPort] = useState<number | null>(sharing.port);
  const [tls, setTls] = useState(sharing.tls);
  const [plainWall, setPlainWall] = useState(sharing.plainWall);
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState<Message | null>(null);
  const { refusal, addresses } = sharing;
  const failure = refused ?? sharing.failure;
  const disabled = !!refusal || busy;
  // A new browser must first trust the server's own certificate. The plain address leads it to the page for that.
  const toType = (address: string) => (sharing.fingerprint ? address.replace('https:', 'http:') : address);

  async function save(on: boolean) {
    const form = sharingForm.safeParse({ on, port: on ? port : sharing.port, tls, plainWall });
    if (!form.success) return setRefused({ key: 'desktop.error.badPort' });
    setBusy(true);
    const outcome = await desktop.saveSharing(form.data).finally(() => setBusy(false));
    setRefused(outcome.ok ? null : outcome.failure);
    await onChange();
  }

  const fileRow = (part: TlsPart) => (
    <div key={part} className="this-pc-row" role="group" aria-labelledby={`${id}-${part}`}>
      <span id={`${id}-${part}`}>{t(`desktop.pc.${part}`)}</span>
      <span className="this-pc-wide this-pc-file" title={sharing[part] ?? undefined}>
        {sharing[part]?.split(/[\\/]/).at(-1) ?? <span className="muted">{t('desktop.pc.noFile')}</span>}
      </span>
      <Button disabled={disabled} onClick={() => desktop.chooseTlsFile(part).then(onChange)}>
        {t('desktop.pc.chooseFile')}
      </Button>
    </div>
  );

  return (
    <section>
      <h3>
        <label htmlFor={`${id}-on`}>{t('desktop.pc.share')}</label>
        <Switch id={`${id}-on`} checked={sharing.on} disabled={!!refusal} loading={busy} onChange={save} />
      </h3>
      <p className="muted">{t('desktop.pc.shareHint')}</p>
      {refusal && <Alert type="info" role="note" showIcon title={t(refusal.key, refusal.params)} />}
      {failure && <Alert type="error" showIcon title={t(failure.key, failure.params)} />}
      {addresses && <Addresses addresses={addresses.map(toType)} visitor={sharing.visitor} />}
      {sharing.fingerprint && addresses?.[0] && (
        <div>
          <p className="muted">{t('network.fingerprint', { address: addresses[0] })}</p>
          <Fingerprint value={sharing.fingerprint} />
        </div>
      )}

      <Checkbox checked={plainWall} disabled={disabled} onChange={(event) => setPlainWall(event.target.checked)}>
        {t('network.plainWall')}
      </Checkbox>
      <div className="this-pc-row">
        <label htmlFor={`${id}-port`}>{t('desktop.pc.port')}</label>
        <InputNumber
          id={`${id}-port`}
          className="this-pc-short"
          controls={false}
          value={port}
          disabled={disabled}
          onChange={setPort}
        />
        <Checkbox
          className="this-pc-wide"
          checked={tls}
          disabled={disabled}
          onChange={(event) => setTls(event.target.checked)}
        >
          {t('desktop.pc.tls')}
        </Checkbox>
        {sharing.on && (
          <Button type="primary" disabled={disabled} onClick={() => save(true)}>
            {t('desktop.pc.apply')}
          </Button>
        )}
      </div>
      {tls && tlsParts.map(fileRow)}
    </section>
  );
}
