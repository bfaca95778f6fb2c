import { IdcardOutlined } from '@ant-design/icons';
import { Alert, Button, Input } from 'antd';
import { useEffect, useEffectEvent, useState } from 'react';
import { deviceSession } from '@shared/system/devices';
import { call } from '@renderer/api/call';
import { ApiError, messageOf } from '@renderer/api/error';
import { LanguageSelector } from '@renderer/kit/LanguageSelector';
import { useT } from '@renderer/state/i18n';
import { beep } from '../crib/tools/counter/beep';
import './devices.css';

interface Props {
  name: string;
  idleSeconds: number;
  /** A badge that was scanned while the worker before was still signed in. */
  scanned?: string;
  onSignedIn: (token: string) => void;
}

/** The field is a password's throughout: that hides the badge and the PIN, and turns input methods off. */
export function BadgePrompt({ name, idleSeconds, scanned, onSignedIn }: Props) {
  const t = useT();
  const [typed, setTyped] = useState('');
  const [badge, setBadge] = useState<string>();
  const [problem, setProblem] = useState<string>();

  function startOver() {
    setBadge(undefined);
    setTyped('');
    setProblem(undefined);
  }
  useEffect(() => {
    const timer = setTimeout(startOver, idleSeconds * 1000);
    return () => clearTimeout(timer);
  }, [typed, badge, problem, idleSeconds]);

  async function send(text: string) {
    if (!text.trim()) return;
    setTyped('');
    setProblem(undefined);
    try {
      const session = await call(deviceSession.signIn, badge ? { badge, pin: text } : { badge: text }, {
        quiet: true,
      });
      if (session) onSignedIn(session.access_token);
      else setBadge(text);
    } catch (error) {
      if (!(error instanceof ApiError) || error.reply.error !== 'device.error.wrongPin') setBadge(undefined);
      setProblem(messageOf(error));
      beep('refusal');
    }
  }

  const sendScanned = useEffectEvent(send);
  useEffect(() => {
    const timer = setTimeout(() => void sendScanned(scanned ?? ''));
    return () => clearTimeout(timer);
  }, [scanned]);

  const prompt = t(badge ? 'device.typePin' : 'device.scanBadge');
  return (
    <main className="badge-prompt">
      <header>
        <span>{name}</span>
        <LanguageSelector />
      </header>
      <IdcardOutlined aria-hidden />
      <h1>{prompt}</h1>
      <Input
        autoFocus
        type="password"
        size="large"
        autoComplete="off"
        inputMode={badge ? 'numeric' : undefined}
        aria-label={prompt}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onPressEnter={() => send(typed)}
        onKeyDown={({ key }) => key === 'Escape' && startOver()}
        onBlur={({ target }) => setTimeout(() => target.focus(), 300)}
      />
      <div className="badge-outcome">
        {problem && <Alert type="error" showIcon title={problem} />}
        {badge && (
          <Button size="large" onClick={startOver}>
            {t('common.cancel')}
          </Button>
        )}
      </div>
    </main>
  );
}
