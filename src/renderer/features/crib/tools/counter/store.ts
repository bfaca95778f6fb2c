import { createStore } from 'zustand';
import type { Received } from '@shared/api/route';
import { asScanned, counter, type Named } from '@shared/crib/counter';
import type { PileRow } from '@shared/crib/piles';
import { call } from '@renderer/api/call';
import { ApiError, messageOf } from '@renderer/api/error';
import { translate } from '@renderer/state/i18n';
import { beep } from './beep';
import * as edit from './edits';
import { bookLine, lacksReason, withOption } from './lines';
import { blank, type CounterState, type Input } from './state';

/** A refusal outlasts the scans that follow it this closely, since nobody has had time to read it. */
const readingTime = 1000;

/**
 * The counter's behaviour without its markup. Inputs wait in line and are handled one by one, in their order, however
 * slowly the server answers. `self` is the only person of a user who may not act for others. With
 * `onNextPerson`, someone else's badge ends this counter.
 */
export function createCounter(self: Named | undefined, onNextPerson?: (scanned: string) => void) {
  const store = createStore(() => blank(self));
  const get = store.getState;
  const set = (state: CounterState) => store.setState(state, true);
  let queue = Promise.resolve();
  let ended = false;
  let own: readonly PileRow[] = [];
  const rows = () => get().questions[0] ?? own;

  async function scan(text: string) {
    const { mode, person: before } = get();
    const input = { text, mode, userId: before?.id };
    const {
      person,
      machine,
      into,
      piles = [],
    } = await call(counter.scan, input, { quiet: true }).catch((error: unknown) => {
      // The next person's scans must not be booked to the one before, whose place they failed to take.
      if (error instanceof ApiError && error.reply.error?.startsWith('counter.error.code')) set(blank(self));
      if (error instanceof ApiError && error.reply.error === 'counter.error.onlyOneself' && onNextPerson) {
        ended = true;
        onNextPerson(text);
        return {} as Received<typeof counter.scan>;
      }
      throw error;
    });
    const dropped = !!person && person.id !== before?.id && get().lines.length > 0;
    if (person && person.id !== before?.id) set(before ? blank(person) : { ...get(), person });
    if (machine) set({ ...get(), machineId: machine.id });
    if (into) set({ ...edit.withMode(get(), into.mode), into: { ...get().into, [into.mode]: into } });
    if (piles.length > 1) set({ ...get(), questions: [...get().questions, piles] });
    else if (piles[0]) set(edit.withPile(get(), piles[0]));
    if (dropped) throw new edit.Objection(translate('counter.dropped', { name: before?.name ?? '' }));
  }

  async function book() {
    const { person, machineId, orderId, into, lines } = get();
    if (!person || lines.length === 0) return;
    if (lines.some(lacksReason)) throw new edit.Objection(translate('counter.reasonFirst'));
    for (const line of lines) {
      const { place } = await bookLine(line, { person, machineId, orderId, into });
      set({ ...get(), lines: get().lines.slice(1), booked: [...get().booked, { ...line, place }] });
    }
    set({ ...get(), mode: 'take', into: {} });
    beep('success');
  }

  function choose(index: number) {
    const pile = rows()[index];
    if (pile?.claimed) throw new edit.Objection(translate('counter.onHold'));
    set(edit.withChosen(get(), pile));
  }

  async function perform(input: Input) {
    const state = get();
    switch (input.kind) {
      case 'text': {
        const typed = asScanned(input.text);
        const isQuantity = /^(0|[1-9]\d{0,2})$/.test(typed) && state.lines.length + state.questions.length > 0;
        return isQuantity ? set(edit.withQuantity(state, Number(typed))) : scan(input.text);
      }
      case 'enter': {
        const cursor = edit.cursorOf(state);
        return cursor === undefined ? book() : choose(cursor);
      }
      case 'option': {
        const line = input.key ? state.lines.find(({ key }) => key === input.key) : state.lines.at(-1);
        return line && set({ ...state, lines: withOption(state.lines, line, input.index) });
      }
      case 'choose':
        return choose(input.index);
      case 'cursor':
        return set(edit.withCursorMoved(state, input.step, rows().length));
      case 'mode':
        return set(edit.withMode(state, input.mode));
      case 'remove':
        return set({ ...state, lines: state.lines.filter(({ key }) => key !== input.key) });
      case 'purpose':
        // The dialog may have outlasted the person for whom it was opened.
        if (input.userId !== state.person?.id) return;
        return set({ ...state, machineId: input.machineId, orderId: input.orderId });
      case 'escape':
        return set(edit.steppedBack(state) ?? blank(self));
      case 'idle':
        return set(blank(self));
    }
  }

  async function handle(input: Input, at: number) {
    if (ended) return;
    const { refusal, lines } = get();
    const isEnter = input.kind === 'enter';
    // An Enter that was pressed before a refusal showed was meant for another list than this one.
    if (isEnter && refusal && at < refusal.at) return;
    // A second Enter leaves the result of the first on the screen.
    if (isEnter && lines.length === 0 && edit.cursorOf(get()) === undefined) return;
    const unread = refusal && at < refusal.at + (input.kind === 'text' ? readingTime : 0);
    set({ ...get(), booked: [], refusal: unread ? refusal : undefined });
    try {
      await perform(input);
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof edit.Objection)) console.error(error);
      set({ ...get(), refusal: { text: messageOf(error), at: performance.now() } });
      beep('refusal');
    }
  }

  return {
    store,
    send(this: void, input: Input) {
      const at = performance.now();
      queue = queue.then(() => handle(input, at));
    },
    /** Waits for the inputs so far, and says whether they left a refusal that nobody has seen. */
    async endsInRefusal() {
      const asked = performance.now();
      await queue;
      return (get().refusal?.at ?? 0) > asked;
    },
    /** What the person holds and has parked, as the page lists it. */
    showOwn: (piles: readonly PileRow[]) => void (own = piles),
  };
}
