import {
  ArrowRightOutlined,
  CheckCircleFilled,
  CloseCircleFilled,
  UserOutlined,
  WarningFilled,
} from '@ant-design/icons';
import { Button } from 'antd';
import { useContext, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { productTitle } from '@shared/catalogue/products';
import { minute } from '@shared/core/time';
import { approvals } from '@shared/crib/approvals';
import { counter, counterModes } from '@shared/crib/counter';
import { ownHandOver } from '@shared/crib/own-hand-over';
import { tools } from '@shared/crib/tools';
import { whereIs } from '@shared/stock/piles';
import { useRead } from '@renderer/api/queries';
import { AttemptContext } from '@renderer/kit/form/use-route-form';
import { useStrayScans } from '@renderer/kit/inputs/use-stray-scans';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useAccount, useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useShowing } from '@renderer/state/showing';
import { lacksJob } from './jobs';
import { lacksReason, type DeskMode } from './lines';
import { LineList, PileList } from './lists';
import { Purpose } from './Purpose';
import { useAsksWear } from './return-choices';
import { modeKeys, ScanField } from './ScanField';
import { hasReturns, cursorOf, offersSubstitutes, type CounterState, type Offered } from './state';
import { StoppedTake } from './StoppedTake';
import { createCounter } from './store';
import { shownTraveller, substitutesOffered, travellerStep } from './traveller';
import { TravellerNotes } from './TravellerNotes';
import { useKitLink } from './use-kit-link';
import { useWays, WayBack } from './WayBack';
import './counter.css';

function nextStep({ person, questions, lines, mode, whole, receiver, offered }: CounterState) {
  if (!person) return 'badge';
  if (questions.length > 0) return 'choose';
  if (offered) return 'takeOver';
  if (lines.length === 0) return mode;
  if (mode === 'handOver') return receiver ? 'confirmHandOver' : whole ? 'receiverOfAll' : 'receiver';
  return lines.some(lacksReason) ? 'reason' : lines.some(lacksJob) ? 'job' : 'enter';
}

function keysHint({ mode, lines }: CounterState) {
  if (mode === 'handOver') return 'counter.handOver.keys';
  return lines.length > 1 || lines.some(({ onTraveller }) => onTraveller) ? 'counter.traveller.keys' : 'counter.keys';
}

/** What has just happened, or else what to do next. */
function Outcome({ state }: { state: CounterState }) {
  const t = useT();
  const { booked, refusal, person, receiver, offered } = state;
  const names = { giver: offered?.giverName ?? person?.name ?? '', receiver: receiver?.name ?? '' };
  const warnings = booked.flatMap((line) => line.warnings ?? []);
  return (
    <>
      {warnings.length > 0 && (
        <div role="alert" className="counter-outcome" data-tone="warning">
          <WarningFilled aria-hidden />
          <div>
            {warnings.map(({ message }) => (
              <div key={message}>{message}</div>
            ))}
          </div>
        </div>
      )}
      {refusal && (
        <div key={refusal.at} role="alert" className="counter-outcome" data-tone="refusal">
          <CloseCircleFilled aria-hidden />
          <div>
            {refusal.texts.map((text) => (
              <div key={text}>{text}</div>
            ))}
          </div>
        </div>
      )}
      <div role="status" hidden={!!refusal && booked.length === 0}>
        {booked.length > 0 ? (
          <div className="counter-outcome" data-tone="success">
            <CheckCircleFilled aria-hidden />
            <div>
              {booked.map(({ key, action, pile, quantity, place, fate }) => (
                <div key={key}>
                  {t(
                    action === 'return' || action === 'park' || action === 'handOver'
                      ? `counter.done.${fate ?? action}`
                      : 'counter.done.take',
                    {
                      tools: `${productTitle(pile)} ${pile.code ?? `× ${quantity}`}`,
                      from: whereIs(pile),
                      place,
                    },
                  )}
                </div>
              ))}
            </div>
          </div>
        ) : (
          <div className="counter-outcome">{t(`counter.next.${travellerStep(state) ?? nextStep(state)}`, names)}</div>
        )}
      </div>
    </>
  );
}

const idleTime = minute;
/** Long enough to fetch a foreman. Meanwhile no scan reaches the list. */
const stopTime = 5 * minute;

interface Props {
  /** At a self-service counter. */
  onNextPerson?: (scanned: string, offered?: Offered) => void;
  offered?: Offered;
}

export default function CounterPage({ onNextPerson, offered }: Props) {
  const t = useT();
  const can = useCan();
  const { user } = useAccount();
  const onAttempt = useContext(AttemptContext);
  const self = can('cutter:tool:onBehalf') ? undefined : { id: user.userId, name: user.nickName };
  const audits = can(approvals.pass);
  const [{ store, offers, send, showOwn, askWear }] = useState(() =>
    createCounter({ self, onNextPerson, offered, onAttempt, audits }),
  );
  useStrayScans(({ text, certain, erase, submit }) => {
    if (!certain) return submit();
    erase();
    send({ kind: 'text', text, pace: 'scanner' });
  }, useShowing());
  useKitLink(send);
  const state = useStore(store);
  const { person, mode, lines, questions } = state;
  const [first, second] = state.offered
    ? [state.offered.giverName, person?.name]
    : [person?.name, state.receiver?.name];
  const [question] = questions;
  const modes: DeskMode[] = counterModes.values.filter((one) => one === 'take' || can(tools[one]));
  if (onNextPerson ? can(ownHandOver.offer) : can(tools.handOver) && can(tools.take)) modes.push('handOver');

  const held = useRead(counter.held, { userId: person?.id ?? 0 }, { enabled: !!person, quiet: true });
  const own = useMemo(() => [...(held.data?.held ?? []), ...(held.data?.parked ?? [])], [held.data]);
  useEffect(() => showOwn(own), [showOwn, own]);
  const asksWear = useAsksWear();
  useEffect(() => askWear(asksWear), [askWear, asksWear]);
  const ways = useWays(held.data?.mayAudit ?? audits);

  // Whoever walks away must not be charged for the next person's tools.
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = store.subscribe((now) => {
      clearTimeout(timer);
      timer = setTimeout(() => send({ kind: 'idle' }), now.stop ? stopTime : idleTime);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [store, send]);

  const traveller = person && !question ? shownTraveller(state) : undefined;
  const instead = traveller && substitutesOffered(state);
  const sideTitle = offersSubstitutes(question) ? 'counter.substitutes' : question ? 'counter.which' : 'counter.holds';
  const choice = { cursor: cursorOf(state), onChoose: (index: number) => send({ kind: 'choose', index }) };
  return (
    <div className="counter">
      {state.stop && <StoppedTake stop={state.stop} send={send} />}
      <Panel className={lines.length > 1 ? 'counter-desk counter-crowded' : 'counter-desk'}>
        <div className="counter-head">
          <h2 className={person ? undefined : 'muted'}>
            <UserOutlined aria-hidden />{' '}
            <RecordLink kind="person" id={state.offered ? null : person?.id}>
              {first ?? t('counter.nobody')}
            </RecordLink>
            {second && (
              <>
                {' '}
                <ArrowRightOutlined aria-label={t('counter.handOver.to')} /> {second}
              </>
            )}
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
              <span>{t(one === 'handOver' ? 'counter.handOver.mode' : counterModes.label(one))}</span>
            </Button>
          ))}
        </div>
        {mode !== 'handOver' && <Purpose state={state} send={send} />}
        <ScanField modes={modes} offers={offers} ways={ways} send={send} />
        <Outcome state={state} />
        <LineList state={state} asksWear={asksWear} send={send} />
        {hasReturns(state) && <WayBack ways={ways} chosen={state.way} send={send} />}
        <div className="counter-foot">
          <span className="muted">{!state.offered && t(keysHint(state))}</span>
          <Button size="large" onClick={() => send({ kind: 'escape' })}>
            {t('counter.back')}
          </Button>
          <Button size="large" type="primary" disabled={lines.length === 0} onClick={() => send({ kind: 'enter' })}>
            {t('counter.book')}
          </Button>
        </div>
      </Panel>
      <Panel
        className="counter-side"
        title={traveller ? t(`counter.traveller.${traveller.back ? 'back' : 'kit'}`, traveller.order) : t(sideTitle)}
      >
        {question && <PileList piles={question} {...choice} />}
        {traveller && <TravellerNotes state={state} send={send} />}
        {traveller && <h3>{t(instead ? 'counter.traveller.instead' : 'counter.holds')}</h3>}
        {instead && <PileList piles={instead} {...choice} />}
        {!question && !instead && person && (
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
