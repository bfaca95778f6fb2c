import { App, Button, Segmented } from 'antd';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { counter } from '@shared/crib/counter';
import { reporting } from '@shared/production/reporting';
import { session } from '@shared/system/session';
import { call } from '@renderer/api/call';
import { messageOf } from '@renderer/api/error';
import { useRead } from '@renderer/api/queries';
import { AttemptContext, type OnAttempt } from '@renderer/kit/form/use-route-form';
import { beep } from '@renderer/kit/inputs/beep';
import { useStrayScans, type StrayScan } from '@renderer/kit/inputs/use-stray-scans';
import { Loaded } from '@renderer/kit/Loaded';
import { PageFrame } from '@renderer/kit/PageFrame';
import { AccountContext, useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { ToReport } from '@renderer/features/production/output/ToReport';
import CounterPage from '../counter/CounterPage';
import type { Offered } from '../counter/state';
import '@renderer/features/system/pairing/devices.css';

/** A worker who leaves this soon after a refusal has not read it. */
const readingTime = 2000;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** A worker can press Enter and leave before the server answers. Leaving waits for the answer, so that no refusal goes unseen. */
function watchRefusals() {
  let pending: Promise<unknown> = Promise.resolve();
  let latest: { text: string; at: number; pointedOut?: boolean } | undefined;

  const onAttempt: OnAttempt = (refusal) => {
    const noted = refusal.then((text) => text && (latest = { text, at: performance.now() }));
    pending = Promise.allSettled([pending, noted]);
  };

  return {
    onAttempt,

    onFormAttempt: ((refusal) => {
      onAttempt(refusal);
      void refusal.then((text) => text && beep('refusal'));
    }) satisfies OnAttempt,

    /** Waits for the attempts so far and for those that they lead to. Gives a refusal that nobody can have read. */
    async unread(this: void) {
      const asked = performance.now();
      for (let awaited; awaited !== pending; await nextTask()) await (awaited = pending);
      if (!latest || latest.at < asked - (latest.pointedOut ? 0 : readingTime)) return undefined;
      latest.pointedOut = true;
      return latest.text;
    },
  };
}

const activity = ['keydown', 'pointerdown', 'wheel', 'compositionupdate'] as const;
/** Well within the minute that the server adds to the idle time. */
const stayInterval = 20_000;

/** The seconds until `onIdle`. While someone is busy, `onStay` is called now and then. */
function useIdle(seconds: number, onIdle: () => void, onStay: () => void) {
  const [left, setLeft] = useState(seconds);
  const idle = useEffectEvent(onIdle);
  const stay = useEffectEvent(onStay);
  useEffect(() => {
    let [lastActive, lastStay] = [Date.now(), Date.now()];
    function touch() {
      lastActive = Date.now();
      setLeft(seconds);
      if (lastActive - lastStay < stayInterval) return;
      lastStay = lastActive;
      stay();
    }
    const timer = setInterval(() => {
      const remaining = Math.ceil(seconds - (Date.now() - lastActive) / 1000);
      setLeft(Math.max(remaining, 0));
      if (remaining <= 0) idle();
    }, 250);
    for (const name of activity) addEventListener(name, touch, true);
    return () => {
      clearInterval(timer);
      for (const name of activity) removeEventListener(name, touch, true);
    };
  }, [seconds]);
  return left;
}

export interface Leaving {
  /** The scan that ended the worker's turn. */
  nextBadge?: string;
  /** What they want to hand to that badge's owner. */
  offered?: Offered;
  /** What they were refused and have not seen. */
  notice?: string;
}

interface DeskProps {
  left: number;
  refusals: ReturnType<typeof watchRefusals>;
  offered?: Offered;
  onLeave: (nextBadge?: string, offered?: Offered) => unknown;
}

function Desk({ left, refusals, offered, onLeave }: DeskProps) {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const views = [
    ...(can(counter.scan) ? ['tools' as const] : []),
    ...(can(reporting.report) ? ['output' as const] : []),
  ];
  const [view, setView] = useState(views[0]);

  const unlessRefused = async (go: () => unknown) => (await refusals.unread()) ?? go();
  const finish = () => unlessRefused(onLeave);
  const show = (next: typeof view) => unlessRefused(() => setView(next));

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== 'F10' && event.key !== 'F12') return;
    event.preventDefault();
    if (!event.repeat) void (event.key === 'F12' ? finish() : show(views.find((one) => one !== view) ?? view));
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  return (
    <main className="worker-desk">
      <header>
        {views.length > 1 && <kbd>F10</kbd>}
        <Segmented
          size="large"
          value={view}
          onChange={show}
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
        <AttemptContext key={one} value={one === 'tools' ? refusals.onAttempt : refusals.onFormAttempt}>
          <PageFrame showing={one === view}>
            {one === 'tools' ? <CounterPage onNextPerson={onLeave} offered={offered} /> : <ToReport />}
          </PageFrame>
        </AttemptContext>
      ))}
    </main>
  );
}

interface Props {
  idleSeconds: number;
  /** What the worker before wants to hand to this one. */
  offered?: Offered;
  onLeave: (leaving: Leaving) => void;
}

/** The counter page and the worker's own plans, until they leave or do nothing. */
export function WorkerDesk({ idleSeconds, offered, onLeave }: Props) {
  const t = useT();
  const { message, notification } = App.useApp();
  const info = useRead(session.info, {}, { quiet: true });
  const [refusals] = useState(watchRefusals);
  const leaving = useRef<Leaving>(undefined);

  /** The next badge always ends the turn, so a refusal that the worker has not seen is shown on the next screen. */
  async function leave(nextBadge?: string, given?: Offered) {
    const isFirst = !leaving.current;
    leaving.current = nextBadge ? { nextBadge, offered: given } : { ...leaving.current };
    if (!isFirst) return;
    const cause = await refusals.unread();
    onLeave({
      ...leaving.current,
      notice: cause && t('device.notBooked', { name: info.data?.user.nickName ?? '', cause }),
    });
  }

  function complain(text: string) {
    void message.error({ key: text, content: text });
    return text;
  }

  /** Resolves to a refusal, if the scan has one. */
  async function readStray({ text, certain, inFreeText, erase, submit }: StrayScan) {
    const misplaced = certain && !inFreeText;
    if (misplaced) erase();
    const whose = await call(counter.whose, { text }, { quiet: true }).catch((error: unknown) => ({ error }));
    if (typeof whose === 'object') return certain ? void leave(text) : complain(messageOf(whose.error));
    if (whose === 'anotherPerson' || (whose === 'unknown' && misplaced)) return void leave(text);
    if (whose === 'unknown' || (whose === 'thing' && inFreeText)) return certain ? undefined : void submit();

    if (!misplaced) erase();
    return whose === 'own' && certain ? undefined : complain(t('device.strayScan'));
  }
  // While the tools are showing, the counter page catches these itself.
  useStrayScans((scan) => refusals.onFormAttempt(readStray(scan)));
  const left = useIdle(
    idleSeconds,
    () => void leave(),
    () => void info.refetch(),
  );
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
          <Desk left={left} refusals={refusals} offered={offered} onLeave={leave} />
        </AccountContext>
      )}
    </Loaded>
  );
}
