import type { Received } from '@shared/core/api/route';
import { readsAsQuantity, scanKey } from '@shared/core/scan-text';
import { counter, hasSubstitutes, notABadge, type Named } from '@shared/crib/counter';
import { counterSearch } from '@shared/crib/counter-search';
import { call } from '@renderer/api/call';
import { ApiError } from '@renderer/api/error';
import { translate } from '@renderer/state/i18n';
import { offerOf } from './hand-over';
import { createOffers, mayBeBadge, namesProduct, onlyOffer, type Offer } from './offers';
import {
  blank,
  CounterRefusal,
  withMode,
  withPile,
  withQuantity,
  type CounterState,
  type Input,
  type Offered,
  type TextInput,
} from './state';
import { isUntouched, withoutUntouched, type Traveller } from './traveller';
import { awaitingBadge, listsAtOnce, withTraveller } from './traveller-lists';

/** The counter that the text was entered at. */
interface Desk {
  /** The only person of a user who may not act for others. */
  self?: Named;
  get: () => CounterState;
  set: (state: CounterState) => void;
  /** As `set`, for a change of person. */
  switchTo: (state: CounterState) => void;
  refuse: (text: string) => void;
  book: () => Promise<void>;
  /** When the input that is being handled was made. */
  madeAt: () => number;
  onNextPerson?: (scanned: string, offered?: Offered) => void;
}

const replyOf = (error: unknown) => (error instanceof ApiError ? error.reply : {});

/** Works out what a scanned or typed text means (a person, tools, a quantity or words to search for) and applies it. */
export function createScanReader({ self, get, set, switchTo, refuse, book, madeAt, onNextPerson }: Desk) {
  let ended = false;

  /** For a handover a label means what it does for a return: the person's own tools. */
  function atCounter() {
    const { mode, person } = get();
    return { mode: mode === 'handOver' ? ('return' as const) : mode, userId: person?.id };
  }
  const offers = createOffers(atCounter);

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
      if (madeAt() > receiver.at) await book();
    } else if (receiver && receiver.id !== person.id) setPerson(person);
    else set({ ...get(), receiver: { ...person, at: performance.now() } });
  }

  /** A traveller that was waiting for this badge is theirs. */
  async function welcome(person: Named, bringsTools: boolean) {
    const { mode, person: before } = get();
    const waiting = bringsTools || before?.id === person.id ? undefined : awaitingBadge(get());
    if (before?.id !== person.id) set(withoutUntouched(get()));
    setPerson(person);
    if (waiting) await listFor({ ...get(), mode }, waiting);
  }

  async function listFor(state: CounterState, traveller: Traveller) {
    set({ ...state, orderId: traveller.isClosed ? undefined : traveller.order.id });
    set(await withTraveller(get(), traveller));
  }

  async function readTraveller(order: Named, isClosed: boolean) {
    if (listsAtOnce(get(), order)) await listFor(get(), { order, isClosed, at: performance.now() });
    else set({ ...get(), orderId: order.id });
  }

  /** For "Issue kit". The kit goes to the job's operator, or else to whoever comes. */
  async function openKit({ order, planId, userId }: Extract<Input, { kind: 'kit' }>) {
    const { person, lines } = withoutUntouched(get());
    if (person && lines.length > 0) throw new CounterRefusal(translate('counter.traveller.busy', person));
    const asked = { mode: 'take', kind: 'person', id: userId ?? 0 } as const;
    // An operator whom this attendant does not serve leaves the kit to a badge.
    const meant = userId ? await call(counterSearch.choose, asked, { quiet: true }).catch(() => undefined) : undefined;
    await listFor(blank(self ?? meant?.person), { order, job: { planId }, at: performance.now() });
  }

  async function apply({ person, machine, order, closedOrder, into, pack, ...meant }: Received<typeof counter.scan>) {
    const piles = (meant.piles ?? []).map((pile) => ({ ...pile, pack }));
    if (get().mode === 'handOver') {
      if (person) return badgeInHandOver(person);
      if (piles.length === 0) throw new CounterRefusal(translate('counter.handOver.underway'));
    }
    if (person) await welcome(person, piles.length > 0);
    if (piles.length > 0 && !get().person) throw new CounterRefusal(translate('counter.error.badgeFirst'));
    if (machine) set({ ...get(), machineId: machine.id });
    const { traveller } = get();
    if (machine && traveller?.kit && isUntouched(get())) set(await withTraveller(get(), traveller));
    const named = order ?? closedOrder;
    if (named) await readTraveller(named, !order);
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

  return {
    offers,
    read,
    takeOffer,
    openKit,
    offerSubstitutes,
    /** Once a scan has been passed on as the next person's. */
    hasEnded: () => ended,
  };
}
