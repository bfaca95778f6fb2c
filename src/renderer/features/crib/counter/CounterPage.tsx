import { UserOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useContext, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { counter, counterModes } from '@shared/crib/counter';
import { tools } from '@shared/crib/tools';
import { minute } from '@shared/core/time';
import { useRead } from '@renderer/api/queries';
import { AttemptContext } from '@renderer/kit/form/use-route-form';
import { useStrayScans } from '@renderer/kit/inputs/use-stray-scans';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { cursorOf } from './edits';
import { modeKeys } from './keys';
import { LineList } from './LineList';
import { Outcome } from './Outcome';
import { PileList } from './PileList';
import { Purpose } from './Purpose';
import { ScanField } from './ScanField';
import { createCounter } from './store';
import './counter.css';

const idleTime = minute;

interface Props {
  /** At a self-service counter. */
  onNextPerson?: (scanned: string) => void;
}

export default function CounterPage({ onNextPerson }: Props) {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const onAttempt = useContext(AttemptContext);
  const self = can('cutter:tool:onBehalf') ? undefined : { id: user.userId, name: user.nickName };
  const [{ store, send, showOwn }] = useState(() => createCounter({ self, onNextPerson, onAttempt }));
  useStrayScans(({ text, certain, erase, submit }) => {
    if (!certain) return submit();
    erase();
    send({ kind: 'text', text, pace: 'scanner' });
  }, useShowing());
  const state = useStore(store);
  const { person, mode, lines, questions } = state;
  const [question] = questions;
  const modes = counterModes.values.filter((one) => one === 'take' || can(tools[one]));

  const held = useRead(counter.held, { userId: person?.id ?? 0 }, { enabled: !!person, quiet: true });
  const own = useMemo(() => [...(held.data?.held ?? []), ...(held.data?.parked ?? [])], [held.data]);
  useEffect(() => showOwn(own), [showOwn, own]);

  // Whoever walks away must not be charged for the next person's tools.
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = store.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(() => send({ kind: 'idle' }), idleTime);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [store, send]);

  const choice = { cursor: cursorOf(state), onChoose: (index: number) => send({ kind: 'choose', index }) };
  return (
    <div className="counter">
      <Panel className="counter-desk">
        <div className="counter-head">
          <h2 className={person ? undefined : 'muted'}>
            <UserOutlined aria-hidden /> {person?.name ?? t('counter.nobody')}
          </h2>
          {modes.map((one) => (
            <Button
              key={one}
              size="large"
              type={one === mode ? 'primary' : 'default'}
              aria-pressed={one === mode}
              onClick={() => send({ kind: 'mode', mode: one })}
            >
              <kbd>{modeKeys[one]}</kbd>
              <span>{t(counterModes.label(one))}</span>
            </Button>
          ))}
        </div>
        <Purpose state={state} send={send} />
        <ScanField modes={modes} send={send} />
        <Outcome state={state} />
        <LineList state={state} send={send} />
        <div className="counter-foot">
          <span className="muted">{t('counter.keys')}</span>
          <Button size="large" onClick={() => send({ kind: 'escape' })}>
            {t('counter.back')}
          </Button>
          <Button size="large" type="primary" disabled={lines.length === 0} onClick={() => send({ kind: 'enter' })}>
            {t('counter.book')}
          </Button>
        </div>
      </Panel>
      <Panel className="counter-side" title={t(question ? 'counter.which' : 'counter.holds')}>
        {question && <PileList piles={question} {...choice} />}
        {!question && person && (
          <Loaded query={held}>
            {() =>
              own.length > 0 ? <PileList piles={own} {...choice} /> : <p className="muted">{t('counter.holdsNone')}</p>
            }
          </Loaded>
        )}
        {!person && <p className="muted">{t('counter.holdsUnknown')}</p>}
      </Panel>
    </div>
  );
}
