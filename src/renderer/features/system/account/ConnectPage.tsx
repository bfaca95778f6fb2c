import { CloudServerOutlined, DesktopOutlined, ExperimentOutlined } from '@ant-design/icons';
import { useQuery } from '@tanstack/react-query';
import { Alert, Button, Flex, Form, Input, type AlertProps } from 'antd';
import { useState, type SubmitEvent } from 'react';
import * as z from 'zod';
import { rule } from '@shared/core/api/values';
import type { Message } from '@shared/core/i18n/messages';
import {
  isLostDatabase,
  isTrustQuestion,
  type Connection,
  type DesktopApi,
  type DesktopState,
  type IpcOutput,
} from '@shared/system/desktop/ipc';
import { administratorForm } from '@shared/system/session';
import { ApiError } from '@renderer/api/error';
import { host } from '@renderer/host/current';
import { useRouteForm } from '@renderer/kit/form/use-route-form';
import { useT } from '@renderer/state/i18n';
import { versionAdvice } from '@renderer/state/version';
import { Fingerprint } from '../desktop/Fingerprint';
import { RestoreOffer } from '../desktop/RestoreOffer';
import { ThisPcDrawer } from '../desktop/ThisPcDrawer';
import { EntryFrame } from './EntryFrame';

/** Says where a new factory's backups will go or, on a PC with one disk, asks for a place. */
function SecondPlace({ desktop }: { desktop: DesktopApi }) {
  const t = useT();
  const [chosen, setChosen] = useState<IpcOutput<'secondPlace'>>();
  const { data: found } = useQuery({
    queryKey: ['secondPlace'],
    queryFn: () => desktop.secondPlace('find'),
    gcTime: 0,
  });
  const place = chosen ?? found;
  if (!place) return null;

  const folder = place.ok ? place.value : '';
  const words = folder ? t('backup.secondPlace.is', { folder }) : t('backup.secondPlace.ask');
  return (
    <Alert
      role="note"
      type={folder ? 'success' : 'warning'}
      title={place.ok ? words : t(place.failure.key, place.failure.params)}
      style={{ marginBottom: 12, wordBreak: 'break-word' }}
      action={
        <Button size="small" style={{ marginLeft: 8 }} onClick={() => desktop.secondPlace('choose').then(setChosen)}>
          {t('backup.secondPlace.choose')}
        </Button>
      }
    />
  );
}

const input = administratorForm
  .extend({ passwordAgain: z.string().min(1) })
  .refine(
    (form) => form.password === form.passwordAgain,
    rule('account.error.passwordsDiffer', { field: 'passwordAgain' }),
  );

/** An empty factory's first step, which also signs its founder in. It goes to the server over the app's own channel, not over HTTP. */
function AdministratorForm({ onDone, onBack }: { onDone: () => void; onBack: () => void }) {
  const t = useT();
  const { formProps, busy, failure } = useRouteForm({
    contract: { input, area: 'account' },
    async send(values) {
      const outcome = await host.desktop?.createAdministrator(administratorForm.parse(values));
      if (outcome?.ok === false) throw new ApiError('refused', t(outcome.failure.key, outcome.failure.params));
      if (outcome) await host.saveToken(outcome.value);
      onDone();
    },
  });

  return (
    <Form {...formProps} layout="vertical" initialValues={{ userName: 'admin' }}>
      <h2>{t('desktop.createAdministrator')}</h2>
      {(['companyName', 'nickName', 'userName', 'password', 'passwordAgain'] as const).map((name) => (
        <Form.Item key={name} name={name} label={t.field('account', name)} required style={{ marginBottom: 12 }}>
          {name.startsWith('password') ? (
            <Input.Password autoComplete="new-password" />
          ) : (
            <Input autoFocus={name === 'companyName'} />
          )}
        </Form.Item>
      ))}
      {host.desktop && <SecondPlace desktop={host.desktop} />}
      {failure && <Alert type="error" showIcon title={failure} />}
      <Flex justify="space-between" style={{ marginTop: 20 }}>
        <Button onClick={onBack}>{t('common.back')}</Button>
        <Button type="primary" htmlType="submit" loading={busy}>
          {t('desktop.create')}
        </Button>
      </Flex>
    </Form>
  );
}

/** Enter never answers it: the button is not the form's. */
function TrustPrompt({ question, onTrust }: { question: Message; onTrust: () => unknown }) {
  const t = useT();
  const isFirst = question.key === 'network.trust.first';
  const fingerprint = question.params?.fingerprint;
  const description = (
    <Flex align="center" justify="space-between" gap={12} wrap>
      {typeof fingerprint === 'string' && <Fingerprint value={fingerprint} />}
      <Button type={isFirst ? 'primary' : 'default'} danger={!isFirst} onClick={onTrust}>
        {t(isFirst ? 'network.acceptFirst' : 'network.acceptChange')}
      </Button>
    </Flex>
  );
  return <Alert type={isFirst ? 'info' : 'error'} title={t(question.key, question.params)} description={description} />;
}

const ways = [
  { kind: 'demo', Icon: ExperimentOutlined },
  { kind: 'factory', Icon: DesktopOutlined },
  { kind: 'remote', Icon: CloudServerOutlined },
] as const;

/** Everything that was loaded belongs to the server before, so the page starts afresh. */
function restart() {
  history.replaceState(null, '', '/');
  location.reload();
}

/** The first run's question, asked again from the sign-in page and whenever the chosen server cannot start. */
export default function ConnectPage({ state }: { state: DesktopState }) {
  const t = useT();
  const [kind, setKind] = useState<Connection['kind']>(state.connection?.kind ?? 'demo');
  const [folder, setFolder] = useState(state.dataFolder);
  const [url, setUrl] = useState(state.connection?.kind === 'remote' ? state.connection.url : '');
  const [needsAdministrator, setNeedsAdministrator] = useState(state.needsAdministrator);
  const [busy, setBusy] = useState<'test' | 'connect'>();
  const [result, setResult] = useState<{ type: AlertProps['type']; message: Message } | null>(
    state.failure && { type: 'error', message: state.failure },
  );
  const { desktop } = host;
  if (!desktop) return null;

  const chooseFolder = async () => {
    const chosen = await desktop.chooseDataFolder();
    if (!chosen || chosen === folder) return;
    setFolder(chosen);
    // What was wrong with the folder before says nothing of this one.
    setResult(null);
  };

  const test = async () => {
    setBusy('test');
    const outcome = await desktop.testServer(url);
    if (outcome.ok) {
      const { kind: found, version } = outcome.value;
      const advice = versionAdvice(version);
      const message = advice ?? { key: `desktop.found.${found}`, params: { version } };
      setResult({ type: advice ? 'warning' : 'success', message });
    } else setResult({ type: 'error', message: outcome.failure });
    setBusy(undefined);
  };

  const connect = async (event?: SubmitEvent) => {
    event?.preventDefault();
    if (busy) return;
    setBusy('connect');
    const outcome = await desktop.connect(kind === 'remote' ? { kind, url } : { kind });
    if (outcome.ok && !outcome.value.needsAdministrator) return restart();
    setNeedsAdministrator(outcome.ok);
    setResult(outcome.ok ? null : { type: 'error', message: outcome.failure });
    setBusy(undefined);
  };

  // Only the database that failed to open can be restored, not one that is merely selected.
  const canRestore = isLostDatabase(state.failure) && kind === state.connection?.kind && folder === state.dataFolder;

  const question = result && isTrustQuestion(result.message) ? result.message : null;

  if (needsAdministrator) {
    return (
      <EntryFrame>
        <AdministratorForm onDone={restart} onBack={() => setNeedsAdministrator(false)} />
        <ThisPcDrawer />
      </EntryFrame>
    );
  }

  return (
    <EntryFrame wide>
      <form onSubmit={connect}>
        <h2 id="question">{t('desktop.question')}</h2>
        <div className="ways" role="radiogroup" aria-labelledby="question">
          {ways.map(({ kind: way, Icon }) => (
            <label key={way} className="way">
              <input type="radio" name="way" checked={kind === way} onChange={() => (setKind(way), setResult(null))} />
              <Icon aria-hidden />
              <strong>{t(`desktop.way.${way}`)}</strong>
              <span className="muted">{t(`desktop.wayHint.${way}`)}</span>
            </label>
          ))}
        </div>

        <div className="way-detail">
          {kind === 'remote' ? <label htmlFor="address">{t('desktop.address')}</label> : t('desktop.dataKeptIn')}
          {kind === 'remote' ? (
            <div className="data-folder">
              <Input
                id="address"
                value={url}
                maxLength={500}
                placeholder={t('desktop.addressExample')}
                onChange={(event) => (setUrl(event.target.value), setResult(null))}
                autoFocus
              />
              <Button loading={busy === 'test'} onClick={test}>
                {t('desktop.test')}
              </Button>
            </div>
          ) : (
            <div className="data-folder">
              <code>{folder}</code>
              <Button onClick={chooseFolder}>{t('desktop.chooseFolder')}</Button>
            </div>
          )}
          {state.shared && kind !== 'factory' && (
            <Alert type="warning" role="note" showIcon title={t('desktop.pc.endsSharing')} />
          )}
          {question && <TrustPrompt question={question} onTrust={() => desktop.trustServer().then(() => connect())} />}
          {result && !question && (
            <Alert type={result.type} showIcon title={t(result.message.key, result.message.params)} />
          )}
          {canRestore && <RestoreOffer desktop={desktop} />}
        </div>

        <Flex justify="end" gap={8}>
          {state.connection && !state.failure && !state.needsAdministrator && (
            <Button size="large" onClick={restart}>
              {t('common.cancel')}
            </Button>
          )}
          <Button
            type={canRestore || question ? 'default' : 'primary'}
            size="large"
            htmlType="submit"
            loading={busy === 'connect'}
          >
            {t('desktop.continue')}
          </Button>
        </Flex>
      </form>
      <ThisPcDrawer />
    </EntryFrame>
  );
}
