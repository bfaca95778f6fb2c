import { createStore } from 'zustand';
import type { Received } from '@shared/core/api/route';
import { readsAsQuantity, scanKey } from '@shared/core/scan-text';
import { counter, hasSubstitutes, notABadge, type Named } from '@shared/crib/counter';
import { counterSearch } from '@shared/crib/counter-search';
import type { PileRow } from '@shared/stock/piles';
import { call } from '@renderer/api/call';
import { ApiError, messageOf } from '@renderer/api/error';
import type { OnAttempt } from '@renderer/kit/form/use-route-form';
import { beep } from '@renderer/kit/inputs/beep';
import { translate } from '@renderer/state/i18n';
import { fateOf } from './return-fields';
import { beginHandOver, offerOf, takeOver, withOffered } from './hand-over';
import { bookLine, lacksReason, withOption } from './lines';
import { createOffers, mayBeBadge, namesProduct, onlyOffer, type Offer } from './offers';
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
  withPile,
  withQuantity,
  type CounterState,
  type Input,
  type Offered,
  type TextInput,
} from './state';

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

const replyOf = (error: unknown) => (error instanceof ApiError ? error.reply : {});

/**
 * The counter's behaviour without its markup. Inputs wait in line and are handled one by one, in their order, however
 * slowly the server answers.
 */
export function createCounter({ self, onNextPerson, offered, onAttempt, audits }: CounterOptions) {
  const store = createStore(() => (offered ? withOffered(self, offered) : blank(self)));
  const get = store.getState;
  const set = (state: CounterState) => store.setState(state, true);
  let queue: Promise<unknown> = Promise.resolve();
  let ended = false;
  let own: readonly PileRow[] = [];
  /** When the input that is being handled was made. */
  let madeAt = 0;

  /** For a handover a label means what it does for a return: the person's own tools. */
  function atCounter() {
    const { mode, person } = get();
    return { mode: mode === 'handOver' ? ('return' as const) : mode, userId: person?.id };
  }
  const offers = createOffers(atCounter);
  const rows = () => get().questions[0] ?? own;

  /** A refusal stays up while the person changes, so that it can still be read. */
  const switchTo = (state: CounterState) => set({ ...state, refusal: get().refusal });

  function setPerson(person: Named) {
    const earlier = get().person ? get() : get().interrupted;
    if (!earlier?.person) return set({ ...get(), person });
    if (earlier.person.id === person.id) return switchTo(earlier);
    switchTo(blank(person));
    if (earlier.lines.length > 0) refuse(translate('counter.dropped', { name: earlier.person.name }));
  }

  /** Names the receiver. The giver's badge then confirms, and a third person's is simply the next person's. */
  async function badgeInHandOver(person: Named) {
    const { person: giver, receiver } = get();
    if (person.id === giver?.id) {
      if (!receiver) return;
      set({ ...get(), receiver: { ...receiver } });
      if (madeAt > receiver.at) await book();
    } else if (receiver && receiver.id !== person.id) setPerson(person);
    else set({ ...get(), receiver: { ...person, at: performance.now() } });
  }

  async function apply({ person, machine, order, into, pack, ...meant }: Received<typeof counter.scan>) {
    const piles = (meant.piles ?? []).map((pile) => ({ ...pile, pack }));
    if (get().mode === 'handOver') {
      if (person) return badgeInHandOver(person);
      if (piles.length === 0) throw new CounterRefusal(translate('counter.handOver.underway'));
    }
    if (person) setPerson(person);
    if (piles.length > 0 && !get().person) throw new CounterRefusal(translate('counter.error.badgeFirst'));
    if (machine) set({ ...get(), machineId: machine.id });
    if (order) set({ ...get(), orderId: order.id });
    if (into) set({ ...withMode(get(), into.mode), into: { ...get().into, [into.mode]: into }, way: 'usual' });
    if (piles.length > 1) set({ ...get(), questions: [...get().questions, piles] });
    else if (piles[0]) set(withPile(get(), piles[0]));
  }

  /** An unknown scan may be the next person's badge, so later scans must not be booked to the one before. */
  async function forgetPerson(text: string, error: unknown) {
    const left = get();
    if (left.person) switchTo({ ...blank(), interrupted: { ...left, receiver: undefined } });
    if (!onNextPerson) throw error;
    ended = true;
    let given: Offered | undefined;
    try {
      given = await offerOf(left);
    } finally {
      onNextPerson(text, given);
    }
  }

  /** A product that is chosen for doubtful text shows that it was no badge, so the person comes back. */
  async function takeOffer({ kind, id }: Offer, resumes = false) {
    const { interrupted } = get();
    if (resumes && kind === 'product' && interrupted) set(interrupted);
    await apply(await call(counterSearch.choose, { ...atCounter(), kind, id }, { quiet: true }));
  }

  /** Takes text as words to search for, and says whether that dealt with it. What may be a badge is only listed. */
  async function search({ text, words = text, pace, seen }: TextInput) {
    if (pace === 'scanner') return false;
    // If the search fails, the text stays an unknown code.
    const list = seen ?? (await offers.find(words).catch(() => undefined));
    if (!list) return false;
    if (list.offers.length === 0) {
      if (!namesProduct(words) || (pace !== 'hand' && !seen)) return false;
      throw new CounterRefusal(translate('counter.offers.nothingFor', { text: words }));
    }
    const doubtful = !seen && mayBeBadge(words, pace);
    const meant = seen ? list.offers[0] : !doubtful && onlyOffer(list, !!get().person);
    if (meant) await takeOffer(meant);
    else offers.show({ ...list, cursor: doubtful ? undefined : 0, askedAt: performance.now(), doubtful });
    return !doubtful;
  }

  /** The refusal stays up beside them. Nothing is listed until one is chosen, even if there is only one. */
  async function offerSubstitutes(error: unknown) {
    const productId = hasSubstitutes.safeParse(replyOf(error).data).data?.substitutesFor;
    if (!productId) return;
    const piles = await call(counter.substitutes, { productId, userId: get().person?.id }, { quiet: true }).catch(
      () => [],
    );
    const offer = piles.map((pile) => ({ ...pile, isSubstitute: true as const }));
    if (offer.length > 0) set({ ...get(), cursor: undefined, questions: [offer, ...get().questions] });
  }

  /** A typed number is a quantity, and a scanned one never is. In between, it is one unless it is someone's code. */
  async function read(input: TextInput) {
    const { text, pace, words } = input;
    const { person, lines, questions } = get();
    const isNumber = readsAsQuantity(text) && pace !== 'scanner';
    const hasTool = lines.length + questions.length > 0;
    const setQuantity = () => set(withQuantity(get(), Number(scanKey(text))));
    if (isNumber && hasTool && pace === 'hand') return setQuantity();
    // The pinyin of a name may well be someone else's sign-in name.
    if (words && (await search(input))) return;

    await call(counter.scan, { ...atCounter(), text }, { quiet: true }).then(apply, async (error: unknown) => {
      const { error: key, data } = replyOf(error);
      if (key === 'counter.error.unknown' && isNumber && person && (hasTool || pace === 'hand')) return setQuantity();
      if (notABadge.safeParse(data).success) throw error;
      if (key === 'counter.error.unknown' && !words && (await search(input))) return;
      return forgetPerson(text, error);
    });
  }

  async function book() {
    const { person, machineId, orderId, into, way, lines, mode, receiver } = get();
    if (!person || lines.length === 0) return;
    if (mode === 'handOver' && !receiver) throw new CounterRefusal(translate('counter.handOver.receiverFirst'));
    if (lines.some(lacksReason)) throw new CounterRefusal(translate('counter.reasonFirst'));
    for (const line of lines) {
      const moved = await bookLine(line, { person, machineId, orderId, into, way, receiver }, audits);
      const done = { ...line, place: moved.place, fate: line.action === 'return' ? fateOf(moved) : undefined };
      set({ ...get(), lines: get().lines.slice(1), booked: [...get().booked, done] });
    }
    // After a handover either of the two may be the one who stays, so the next take needs a badge.
    set(receiver ? { ...blank(self), booked: get().booked } : { ...get(), mode: 'take', into: {}, way: 'usual' });
    beep('success');
  }

  function choose(index: number) {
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
      case 'option': {
        const line = input.key ? state.lines.find(({ key }) => key === input.key) : state.lines.at(-1);
        return line && set({ ...state, lines: withOption(state.lines, line, input.index) });
      }
      case 'choose':
        return choose(input.index);
      case 'cursor':
        return set(withCursorMoved(state, input.step, rows().length));
      case 'mode':
        return set(input.mode === 'handOver' ? await beginHandOver(state) : withMode(state, input.mode));
      case 'way':
        return set(withNextWay(state, input.among));
      case 'remove':
        return set({ ...state, whole: false, lines: state.lines.filter(({ key }) => key !== input.key) });
      case 'purpose':
        // The dialog may have outlasted the person for whom it was opened.
        if (input.userId !== state.person?.id) return;
        return set({ ...state, machineId: input.machineId, orderId: input.orderId });
      case 'escape':
        return switchTo(steppedBack(state) ?? blank(self));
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
    if (ended) return undefined;
    const { refusal, lines, receiver } = get();
    const isEnter = input.kind === 'enter';
    // An Enter that was pressed before a refusal showed was meant for another list than this one.
    if (isEnter && refusal && at < refusal.at) return undefined;
    // The same goes for one that was pressed before its words turned out to mean several things.
    const askedAt = offers.store.getState().list?.askedAt;
    if (isEnter && askedAt && at < askedAt) return undefined;
    // And for one that was pressed before the screen said who gets the tools.
    if (isEnter && receiver && at < receiver.at) return undefined;
    if (askedAt || input.kind === 'idle') offers.show();
    // A second Enter leaves the result of the first on the screen.
    if (isEnter && lines.length === 0 && cursorOf(get()) === undefined) return undefined;
    const unread = refusal && at < refusal.at + (input.kind === 'text' ? readingTime : 0);
    set({ ...get(), booked: [], refusal: unread ? refusal : undefined });
    const movesOn = input.kind === 'text' || input.kind === 'offer';
    if (movesOn && offersSubstitutes(get().questions[0])) set(withChosen(get(), undefined));
    madeAt = at;
    try {
      await perform(input);
      return undefined;
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof CounterRefusal)) console.error(error);
      await offerSubstitutes(error);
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
  };
}
