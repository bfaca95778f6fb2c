import type { CounterMode, Named } from '@shared/crib/counter';
import { storageKinds, tools } from '@shared/crib/tools';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { damageReasons, returnReasons, type ReturnReason } from '@shared/stock/tool-flow';
import { newKey } from '@renderer/api/call';
import { submit } from '@renderer/api/queries';

export type DeskMode = CounterMode | 'handOver';

type LineAction = 'take' | 'issue' | 'takeAgain' | 'return' | 'park' | 'handOver';

/** Something scanned and not yet booked. */
export interface Line {
  /** Its idempotency key, so that Enter after a lost answer cannot book it twice. */
  key: string;
  action: LineAction;
  pile: PileRow;
  quantity: number;
  reason?: ReturnReason;
  storage?: 'personal' | 'public';
}

function actionOn({ status, place }: PileRow, mode: DeskMode): LineAction {
  if (mode === 'handOver') return mode;
  if (status === 'unused' || status === 'repaired') return place === 'slot' ? 'take' : 'issue';
  if (status === 'inUse') return mode === 'park' ? 'park' : 'return';
  return status === 'consumed' ? 'return' : 'takeAgain';
}

export const newLine = (pile: PileRow, mode: DeskMode, quantity = 1): Line => ({
  key: newKey(),
  action: actionOn(pile, mode),
  pile,
  quantity,
  ...(pile.status === 'consumed' && { reason: 'wrongTake' }),
});

/** An unmarked piece that is scanned after a reason was given has yet to get its own, so it starts another line. */
const identity = ({ action, pile, reason, storage }: Line) =>
  [
    action,
    pile.productId,
    pile.status,
    pile.placeId,
    pile.condition,
    pile.holderId,
    pile.code ?? reason ?? storage,
  ].join();

/** Scanning an unmarked product again adds one; scanning a marked tool again adds nothing. Either way its line becomes the last. */
export function withLine(lines: readonly Line[], added: Line): Line[] {
  const same = lines.find((line) => identity(line) === identity(added));
  const others = lines.filter((line) => line !== same);
  if (!same) return [...others, added];
  return [...others, same.pile.code ? same : { ...same, key: added.key, quantity: same.quantity + added.quantity }];
}

export const optionKeys = ['F6', 'F7', 'F8', 'F9'];

/** What the option keys set on a line, in their order. */
export function optionsOn({ action, pile, reason, storage = 'personal' }: Line) {
  if (action === 'park')
    return storageKinds.values.map((value) => ({
      label: storageKinds.label(value),
      chosen: value === storage,
      change: { storage: value },
    }));
  const reasons = pile.lent ? damageReasons : returnReasons.values;
  return (action === 'return' && pile.status === 'inUse' ? reasons : []).map((value) => ({
    label: pile.lent && value === 'grinding' ? ('counter.repair' as const) : returnReasons.label(value),
    chosen: value === reason,
    // A lent tool needs no reason, so its key also takes one back.
    change: { reason: pile.lent && value === reason ? undefined : value },
  }));
}

/** Sets an option on a line, and on the earlier ones of its kind that have none yet. */
export function withOption(lines: readonly Line[], target: Line, index: number): Line[] {
  const { change } = optionsOn(target)[index] ?? {};
  const follows = (line: Line) =>
    !line.pile.lent && !target.pile.lent && line.action === target.action && !line.reason && !line.storage;
  return lines.map((line) =>
    change && (line === target || follows(line)) ? { ...line, ...change, key: newKey() } : line,
  );
}

export const lacksReason = (line: Line) => line.action === 'return' && !line.reason && !line.pile.lent;

/** Returns go back where they came from, or over the counter with or without their audit. */
export type Way = 'usual' | 'audited' | 'waiting';

export interface Booking {
  person: Named;
  /** Left out, these two are those of the person's running plan. Null is none. */
  machineId?: number | null;
  orderId?: number | null;
  into: Partial<Record<CounterMode, Named>>;
  way: Way;
  /** Of a handover. */
  receiver?: Named;
}

export function bookLine(
  { key, action, pile, quantity, reason, storage }: Line,
  { person, machineId, orderId, into, way, receiver }: Booking,
  audits: boolean,
) {
  const { productId, placeId, condition, code } = pile;
  const options = { quiet: true, idempotencyKey: key };
  const taken = { userId: person.id, machineId, orderId, quantity, condition, codes: code ? [code] : null };
  const held = { userId: person.id, ...(code ? { code } : { productId, condition, quantity }) };
  const slotId = into.return?.id;
  const back = { slotId, overCounter: way !== 'usual' && !slotId, audit: audits && way !== 'waiting' };
  const calls = {
    take: () => submit(tools.take, { ...taken, slotId: placeId ?? 0 }, options),
    issue: () => submit(tools.issue, { ...taken, storeroomId: placeId ?? 0, productId }, options),
    takeAgain: () => submit(tools.takeAgain, { ...pileOf(pile), ...taken }, options),
    return: () => submit(tools.return, { ...held, ...back, reason }, options),
    park: () => submit(tools.park, { ...held, storage: storage ?? 'personal', slotId: into.park?.id }, options),
    handOver: () => submit(tools.handOver, { ...pileOf(pile, quantity), userId: receiver?.id ?? 0 }, options),
  };
  return calls[action]();
}
