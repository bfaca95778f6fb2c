// Handing tools to the next shift. Only its key begins one, so a second badge alone always means "the next person".
import { maxQuantity } from '@shared/core/api/values';
import { counter, type Named } from '@shared/crib/counter';
import { ownHandOver } from '@shared/crib/own-hand-over';
import { barredStates } from '@shared/stock/calibration';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { call } from '@renderer/api/call';
import { submit } from '@renderer/api/queries';
import { translate } from '@renderer/state/i18n';
import { newLine } from './lines';
import { blank, CounterRefusal, type CounterState, type Offered } from './state';

const canPass = ({ claimed, calibration }: PileRow) => !claimed && !barredStates.some((one) => one === calibration);

/** Lists the held tools that have been scanned already, or else all that can be handed over. */
export async function beginHandOver(state: CounterState): Promise<CounterState> {
  const { person, lines, mode, refusal } = state;
  if (!person) throw new CounterRefusal(translate('counter.handOver.giverFirst'));
  if (mode === 'handOver') return state;
  if (lines.some(({ pile }) => pile.status !== 'inUse'))
    throw new CounterRefusal(translate('counter.handOver.bookFirst'));
  const begun = { ...blank(person), refusal, mode: 'handOver' } as const;
  if (lines.length > 0)
    return { ...begun, lines: lines.map(({ pile, quantity }) => newLine(pile, 'handOver', quantity)) };

  // The key may outrun the list on the right, which could still be the last person's.
  const { held } = await call(counter.held, { userId: person.id }, { quiet: true, debounce: false });
  const all = held.filter(canPass).map((pile) => newLine(pile, 'handOver', Math.min(pile.quantity, maxQuantity)));
  if (all.length === 0) throw new CounterRefusal(translate('counter.handOver.nothing', { name: person.name }));
  return { ...begun, lines: all, whole: true };
}

/** At a self-service counter the giver's turn ends with the receiver's badge, and this is what is left of it. */
export async function offerOf({ mode, person, lines }: CounterState): Promise<Offered | undefined> {
  if (mode !== 'handOver' || !person || lines.length === 0) return undefined;
  const piles = lines.map(({ pile, quantity }) => pileOf(pile, quantity));
  const { token } = await call(ownHandOver.offer, { piles }, { quiet: true });
  return { token, giverName: person.name, lines };
}

export const withOffered = (self: Named | undefined, offered: Offered): CounterState => ({
  ...blank(self),
  mode: 'handOver',
  lines: offered.lines,
  offered,
});

export async function takeOver({ token, lines }: Offered, self: Named): Promise<CounterState> {
  const { place } = await submit(ownHandOver.takeOver, { token }, { quiet: true, idempotencyKey: lines[0]?.key });
  return { ...blank(self), booked: lines.map((line) => ({ ...line, place })) };
}
