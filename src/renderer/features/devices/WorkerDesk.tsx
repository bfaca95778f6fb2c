import { App, Button, Segmented } from 'antd';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { counter } from '@shared/crib/counter';
import { reporting } from '@shared/production/reporting';
import { session } from '@shared/system/session';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { PageFrame } from '@renderer/kit/PageFrame';
import { AccountContext, useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import CounterPage, { type CounterHandle } from '../crib/tools/counter/CounterPage';
import { ToReport } from '../production/plans/ToReport';
import { useIdle } from './use-idle';
import './devices.css';

type Leave = (nextBadge?: string) => void;

function Desk({ left, onLeave }: { left: number; onLeave: Leave }) {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const views = [
    ...(can(counter.scan) ? ['tools' as const] : []),
    ...(can(reporting.report) ? ['output' as const] : []),
  ];
  const [view, setView] = useState(views[0]);

  // Enter and then F12 is quicker than the server, and what was entered must still be booked, or its refusal seen.
  const desk = useRef<CounterHandle>(null);
  const finish = useCallback(async () => {
    if (!(await desk.current?.endsInRefusal())) onLeave();
  }, [onLeave]);

  const onKey = useMemo(
    () => (event: KeyboardEvent) => {
      if (event.key !== 'F10' && event.key !== 'F12') return;
      event.preventDefault();
      if (event.key === 'F12') void finish();
      else if (can(counter.scan) && can(reporting.report)) setView((now) => (now === 'tools' ? 'output' : 'tools'));
    },
    [can, finish],
  );
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [onKey]);

  return (
    <main className="worker-desk">
      <header>
        {views.length > 1 && <kbd>F10</kbd>}
        <Segmented
          size="large"
          value={view}
          onChange={setView}
          options={views.map((value) => ({ value, label: t(`device.view.${value}`) }))}
        />
        {view === 'output' && <h1>{user.nickName}</h1>}
        <span className="worker-left" data-soon={left <= 5}>
          {t('device.signsOutIn', { seconds: left })}
        </span>
        <Button size="large" type="primary" onClick={finish}>
          <kbd>F12</kbd>
          <span>{t('device.done')}</span>
        </Button>
      </header>
      {views.map((one) => (
        <PageFrame key={one} showing={one === view}>
          {one === 'tools' ? <CounterPage ref={desk} onNextPerson={onLeave} /> : <ToReport />}
        </PageFrame>
      ))}
    </main>
  );
}

/** The counter page and the worker's own plans, until they leave or do nothing. */
export function WorkerDesk({ idleSeconds, onLeave }: { idleSeconds: number; onLeave: Leave }) {
  const { message, notification } = App.useApp();
  const info = useRead(session.info, {}, { quiet: true });
  const left = useIdle(idleSeconds, onLeave, () => void info.refetch());
  // Nothing of one worker's is left on the screen for the next.
  useEffect(
    () => () => {
      message.destroy();
      notification.destroy();
    },
    [message, notification],
  );
  return (
    <Loaded query={info}>
      {(account) => (
        <AccountContext value={account}>
          <Desk left={left} onLeave={onLeave} />
        </AccountContext>
      )}
    </Loaded>
  );
}
