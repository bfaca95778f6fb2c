import { createStore } from 'zustand';
import type { Received } from '@shared/core/api/route';
import type { Named } from '@shared/crib/counter';
import type { tools } from '@shared/crib/tools';
import type { PileRow } from '@shared/stock/piles';
import { ApiError, messageOf } from '@renderer/api/error';
import type { OnAttempt } from '@renderer/kit/form/use-route-form';
import { beep } from '@renderer/kit/inputs/beep';
import { translate } from '@renderer/state/i18n';
import { stopIn } from '../override/stops';
import { fateOf } from './return-fields';
import { beginHandOver, takeOver, withOffered } from './hand-over';
import { jobOfKey, jobOn, keyedLine, lacksJob, withJob, withJobsLookedUp } from './jobs';
import { bookLine, lacksReason, oldBeforeNew, optionKeys, withOption } from './lines';
import { createScanReader } from './scan-reader';
import {
  blank,
  CounterRefusal,
  cursorOf,
  offersSubstitutes,
  steppedBack,
  withChosen,
  withCursorMoved,
  withMode,
  withNextWay,
  type CounterState,
  type Input,
  type Offered,
} from './state';
import {
  afterBooking,
  isUntouched,
  keyedJobs,
  substitutesOffered,
  withLineLast,
  withoutUntouched,
  withSubstitute,
} from './traveller';
import { afterModeChange, withKitJob } from './traveller-lists';

/** A refusal outlasts the scans that follow it this closely, since nobody has had time to read it. */
const readingTime = 1000;

interface CounterOptions {
  /** The only person of a user who may not act for others. */
  self?: Named;
  /** With this, a scan that may be someone else's badge ends this counter. */
  onNextPerson?: (scanned: string, offered?: Offered) => void;
  /** What the person before wants to hand to this one. */
  offered?: Offered;
  onAttempt: OnAttempt;
  /** The user may audit returns. */
  audits: boolean;
}

/**
 * The counter's behaviour without its markup. Inputs wait in line and are handled one by one, in their order, however
 * slowly the server answers.
 */
export function createCounter({ self, onNextPerson, offered, onAttempt, audits }: CounterOptions) {
  const store = createStore(() => (offered ? withOffered(self, offered) : blank(self)));
  const get = store.getState;
  const set = (state: CounterState) => store.setState(state, true);
  let queue: Promise<unknown> = Promise.resolve();
  let own: readonly PileRow[] = [];
  let asksWear = false;
  /** When the input that is being handled was made. */
  let madeAt = 0;
  let wasStopped = false;

  const rows = () => get().questions[0] ?? substitutesOffered(get()) ?? own;

  /** A refusal stays up while the person changes, so that it can still be read. */
  const switchTo = (state: CounterState) => set({ ...state, refusal: get().refusal });

  const { offers, read, takeOffer, openKit, offerSubstitutes, hasEnded } = createScanReader({
    self,
    get,
    set,
    switchTo,
    refuse,
    book,
    onNextPerson,
    madeAt: () => madeAt,
  });

  async function book() {
    const { person, machineId, orderId, into, way, lines, mode, receiver } = get();
    if (!person || lines.length === 0) return;
    if (mode === 'handOver' && !receiver) throw new CounterRefusal(translate('counter.handOver.receiverFirst'));
    if (lines.some(lacksReason)) throw new CounterRefusal(translate('counter.reasonFirst'));
    if (lines.some(lacksJob)) throw new CounterRefusal(translate('counter.job.first'));
    set({ ...get(), lines: oldBeforeNew(lines) });
    for (const line of get().lines) {
      const moved = await bookLine(line, { person, machineId, orderId, into, way, receiver }, audits);
      const { warnings } = moved as Received<typeof tools.take>;
      const done = {
        ...line,
        warnings,
        place: moved.place,
        fate: line.action === 'return' ? fateOf(moved) : undefined,
      };
      set({ ...get(), lines: get().lines.slice(1), booked: [...get().booked, done] });
    }
    set({ ...get(), traveller: afterBooking(get()) });
    // After a handover either of the two may be the one who stays, so the next take needs a badge.
    set(receiver ? { ...blank(self), booked: get().booked } : { ...get(), mode: 'take', into: {}, way: 'usual' });
    beep('success');
  }

  function choose(index: number) {
    if (get().questions.length === 0 && substitutesOffered(get())) return set(withSubstitute(get(), index));
    const pile = rows()[index];
    if (pile?.claimed) throw new CounterRefusal(translate('counter.onHold'));
    set(withChosen(get(), pile));
  }

  /** Enter takes what was offered. Anything else shows that the badge only meant "the next person". */
  async function answerOffer(input: Input, given: Offered, receiver: Named) {
    if (input.kind === 'enter') {
      set(await takeOver(given, receiver));
      return beep('success');
    }
    switchTo(blank(self));
    if (input.kind === 'escape' || input.kind === 'idle') return;
    try {
      await perform(input);
    } finally {
      refuse(translate('counter.handOver.declined', { name: given.giverName }));
    }
  }

  async function perform(input: Input): Promise<unknown> {
    const state = get();
    if (state.offered && self) return answerOffer(input, state.offered, self);
    switch (input.kind) {
      case 'text':
        return read(input);
      case 'offer':
        return takeOffer(input.offer, input.resumes);
      case 'enter': {
        const cursor = cursorOf(state);
        return cursor === undefined ? book() : choose(cursor);
      }
      case 'kit':
        return openKit(input);
      case 'kitJob':
        return set(await withKitJob(state, input.index));
      case 'line':
        return set(withLineLast(state, input.wanted));
      case 'option': {
        if (!input.key && keyedJobs(state)[input.index]) return set(await withKitJob(state, input.index));
        const line = input.key ? state.lines.find(({ key }) => key === input.key) : keyedLine(state.lines);
        if (!line?.jobs?.offered.length || input.index >= optionKeys.length)
          return line && set({ ...state, lines: withOption(state.lines, line, input.index, asksWear) });
        const job = jobOfKey(line.jobs.offered, jobOn(line), input.index);
        return set({ ...state, lines: withJob(state.lines, line, job) });
      }
      case 'job': {
        const line = state.lines.find(({ key }) => key === input.key);
        return line && set({ ...state, lines: withJob(state.lines, line, input.job) });
      }
      case 'choose':
        return choose(input.index);
      case 'cursor':
        return set(withCursorMoved(state, input.step, rows().length));
      case 'mode': {
        const { mode } = input;
        if (mode === 'handOver') return set(await beginHandOver(withoutUntouched(state)));
        return set(await afterModeChange(state, (one) => withMode(one, mode)));
      }
      case 'way':
        return set(withNextWay(state, input.among));
      case 'remove':
        return set({ ...state, whole: false, lines: state.lines.filter(({ key }) => key !== input.key) });
      case 'purpose':
        // The dialog may have outlasted the person for whom it was opened.
        if (input.userId !== state.person?.id) return;
        return set({ ...withoutUntouched(state), machineId: input.machineId, orderId: input.orderId });
      case 'escape':
        return switchTo(steppedBack(state) ?? blank(self));
      case 'closeStop':
        return undefined;
      case 'idle':
        return set(blank(self));
    }
  }

  function refuse(text: string) {
    const unread = get().refusal?.texts[0] ?? text;
    set({ ...get(), refusal: { texts: [...new Set([unread, text])], at: performance.now() } });
    beep('refusal');
    return text;
  }

  /** Resolves to the input's refusal, if it has one. */
  async function handle(input: Input, at: number): Promise<string | undefined> {
    if (hasEnded()) return undefined;
    if (get().stop) set({ ...get(), stop: undefined });
    if (input.kind === 'closeStop') return undefined;
    const { refusal, lines, receiver } = get();
    const isEnter = input.kind === 'enter';
    // An Enter that was pressed before a refusal showed was meant for another list than this one.
    if (isEnter && refusal && at < refusal.at) return undefined;
    // The same goes for one that was pressed before its words turned out to mean several things.
    const askedAt = offers.store.getState().list?.askedAt;
    if (isEnter && askedAt && at < askedAt) return undefined;
    // And for one that was pressed before the screen said who gets the tools.
    if (isEnter && receiver && at < receiver.at) return undefined;
    // And before a traveller had listed its tools.
    if (isEnter && isUntouched(get()) && at < (get().traveller?.at ?? 0)) return undefined;
    if (askedAt || input.kind === 'idle') offers.show();
    // A second Enter leaves the result of the first on the screen.
    if (isEnter && lines.length === 0 && cursorOf(get()) === undefined) return undefined;
    const unread = refusal && at < refusal.at + (input.kind === 'text' ? readingTime : 0);
    // What was booked before a stop is shown with the rest of its list.
    set({ ...get(), booked: isEnter && wasStopped ? get().booked : [], refusal: unread ? refusal : undefined });
    const movesOn = input.kind === 'text' || input.kind === 'offer';
    if (movesOn && offersSubstitutes(get().questions[0])) set(withChosen(get(), undefined));
    madeAt = at;
    wasStopped = false;
    try {
      await perform(input);
      const looked = await withJobsLookedUp(get());
      set({ ...get(), lines: looked });
      return undefined;
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof CounterRefusal)) console.error(error);
      await offerSubstitutes(error);
      set({ ...get(), stop: stopIn(error) });
      wasStopped = !!get().stop;
      return refuse(messageOf(error));
    } finally {
      // Whoever goes on to scan something else had not come for a handover, and their Enter must not confirm one.
      if (movesOn && receiver && get().receiver === receiver) set({ ...get(), receiver: undefined });
    }
  }

  return {
    store,
    offers,
    send(this: void, input: Input) {
      const at = performance.now();
      const handled = queue.then(() => handle(input, at));
      queue = handled;
      onAttempt(handled);
    },
    /** What the person holds and has parked, as the page lists it. */
    showOwn: (piles: readonly PileRow[]) => void (own = piles),
    askWear: (asks: boolean) => void (asksWear = asks),
  };
}
