// Asks the server for a traveller's list, and again when the person, the machine or the mode changes.
import { travellers } from '@shared/crib/travellers';
import { call } from '@renderer/api/call';
import { translate } from '@renderer/state/i18n';
import { newLine } from './lines';
import { CounterRefusal, type CounterState } from './state';
import { chosenJob, isUntouched, keysOf, withoutUntouched, type Traveller } from './traveller';

type Asked = Pick<Traveller, 'order' | 'isClosed' | 'job'>;

const fresh = { quiet: true, debounce: false };

/** Someone who scans their traveller first may find the person before still at the counter. Their badge follows this soon. */
const badgeTime = 10_000;

/** The traveller that a badge which is scanned now belongs to. */
export function awaitingBadge(state: CounterState) {
  const { traveller, person } = state;
  const isRecent = !!traveller && isUntouched(state) && performance.now() - traveller.at < badgeTime;
  return !person || isRecent ? traveller : undefined;
}

async function withKit(state: CounterState, asked: Asked): Promise<CounterState> {
  const { person, machineId } = state;
  const orderId = asked.order.id;
  const kit = await call(travellers.kit, { orderId, userId: person?.id, machineId, ...asked.job }, fresh);
  if (kit.jobs.length === 0) return state;
  const next = { ...state, traveller: { ...asked, at: performance.now(), kit } };
  const lines = kit.lines.map(({ pile, quantity, tNumbers }) =>
    Object.assign(newLine(pile, 'take', quantity), { job: chosenJob(next), onTraveller: { orderId, tNumbers } }),
  );
  return { ...next, lines: [...state.lines, ...lines] };
}

async function withDueBack(state: CounterState, { order, isClosed }: Asked): Promise<CounterState> {
  const back = await call(travellers.dueBack, { orderId: order.id, userId: state.person?.id }, fresh);
  if (back.lines.length + back.keep.length + back.withOthers.length === 0) {
    if (!isClosed) return state;
    throw new CounterRefusal(translate('counter.traveller.noneOut', { order: order.name }));
  }
  const isListed = ({ pile }: (typeof back.lines)[number]) => state.lines.some((line) => line.pile.id === pile.id);
  const lines = back.lines
    .filter((line) => !isListed(line))
    .map(({ pile, quantity, ...onTraveller }) => Object.assign(newLine(pile, 'return', quantity), { onTraveller }));
  // The person's next take is hardly for the job whose tools they have just brought back.
  const traveller = { order, isClosed, at: performance.now(), back };
  return { ...state, orderId: undefined, traveller, lines: [...state.lines, ...lines] };
}

/** Puts the traveller's list in place of the one that it has made before. */
export async function withTraveller(before: CounterState, { order, isClosed, job }: Asked): Promise<CounterState> {
  const others = withoutUntouched(before).lines.filter(({ onTraveller }) => onTraveller?.orderId !== order.id);
  const state = { ...before, cursor: undefined, lines: others, traveller: undefined };
  if (!state.person) return { ...state, traveller: { order, isClosed, job, at: performance.now() } };
  if (state.mode !== 'take' && state.mode !== 'return') return state;
  const next = await (state.mode === 'take' ? withKit : withDueBack)(state, { order, isClosed, job });
  const listed = others.length === 0 ? keysOf(next.lines) : undefined;
  return { ...next, traveller: next.traveller && { ...next.traveller, listed } };
}

/** After tools, a traveller only names their order. Its second scan adds its list to them. */
export const listsAtOnce = (state: CounterState, { id }: Traveller['order']) =>
  withoutUntouched(state).lines.length === 0 || state.orderId === id || state.mode === 'return';

/** A list that nobody has touched follows a change of mode. */
export async function afterModeChange(state: CounterState, change: (state: CounterState) => CounterState) {
  const { traveller, lines, person } = state;
  if (!person || !traveller) return change(state);
  if (!isUntouched(state)) return change(lines.length > 0 ? state : { ...state, traveller: undefined });
  const changed = change(withoutUntouched(state));
  return traveller.isClosed ? changed : withTraveller({ ...changed, orderId: traveller.order.id }, traveller);
}

export function withKitJob(state: CounterState, index: number) {
  const { traveller } = state;
  const job = traveller?.kit?.jobs[index];
  if (!traveller || !job) return state;
  return withTraveller(state, { order: traveller.order, job: { planId: job.planId, stepId: job.stepId } });
}
