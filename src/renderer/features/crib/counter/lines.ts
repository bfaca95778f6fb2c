import type { CounterMode, Named } from '@shared/crib/counter';
import { storageKinds, tools } from '@shared/crib/tools';
import { pileOf, type PileRow } from '@shared/stock/piles';
import { damageReasons, returnReasons, type ReturnReason } from '@shared/stock/tool-flow';
import type { Wear } from '@shared/stock/wear';
import { newKey } from '@renderer/api/call';
import { submit } from '@renderer/api/queries';
import { translate } from '@renderer/state/i18n';
import { choiceText, isChoice, returnChoices } from './return-choices';

export type DeskMode = CounterMode | 'handOver';

type LineAction = 'take' | 'issue' | 'takeAgain' | 'return' | 'park' | 'handOver';

export interface LineJob {
  stepId: number;
  orderId: number;
  machineId: number | null;
  name: string;
  orderCode?: string;
}

/** Something scanned and not yet booked. */
export interface Line {
  /** Its idempotency key, so that Enter after a lost answer cannot book it twice. */
  key: string;
  action: LineAction;
  pile: PileRow;
  quantity: number;
  reason?: ReturnReason;
  /** On a consumable's take, `broken` is said of the piece that it replaces. */
  wear?: Wear | null;
  storage?: 'personal' | 'public';
  /** Set where a traveller listed it. `scanned` says that a marked tool's own label has confirmed it. */
  onTraveller?: { orderId: number; tNumbers: string; scanned?: boolean };
  /** What a take was said to be for. Null is none. Left out, the server decides. */
  job?: LineJob | null;
  /** The server's answer on that, for the machine and the order at the counter. `usual` is what it would decide. */
  jobs?: { askedFor: string; offered: LineJob[]; usual: LineJob | null | undefined };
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

/** An unmarked piece that is scanned after a reason or a job was given has yet to get its own, so it starts another line. */
const identity = ({ action, pile, reason, storage, job }: Line) =>
  [
    action,
    pile.productId,
    pile.status,
    pile.placeId,
    pile.condition,
    pile.holderId,
    pile.code ?? reason ?? storage ?? (job === null ? 'none' : job?.name),
  ].join();

/** Scanning an unmarked product again adds one; scanning a marked tool again adds nothing. Either way its line becomes the last. */
export function withLine(lines: readonly Line[], added: Line): Line[] {
  const same = lines.find((line) => identity(line) === identity(added));
  const others = lines.filter((line) => line !== same);
  if (!same) return [...others, added];
  return [...others, same.pile.code ? same : { ...same, key: added.key, quantity: same.quantity + added.quantity }];
}

export const optionKeys = ['F6', 'F7', 'F8', 'F9'];

/** Options past the last key take Shift. */
export const optionKey = (index: number) =>
  `${index < optionKeys.length ? '' : '⇧'}${optionKeys[index % optionKeys.length]}`;

interface Option {
  /** Which key sets it. */
  index: number;
  label: string;
  chosen: boolean;
  change: Partial<Line>;
}

/** What the option keys set on a line. */
export function optionsOn(line: Line, asksWear: boolean): Option[] {
  const { action, pile, reason, wear, storage = 'personal' } = line;
  if (action === 'park')
    return storageKinds.values.map((value, index) => ({
      index,
      label: translate(storageKinds.label(value)),
      chosen: value === storage,
      change: { storage: value },
    }));
  if (asksWear && pile.consumable && !line.onTraveller && (action === 'take' || action === 'issue')) {
    const index = returnChoices(asksWear).findIndex((choice) => choice.wear === 'broken');
    return [
      {
        index,
        label: translate('tool.field.replacesBroken'),
        chosen: !!wear,
        change: { wear: wear ? null : 'broken' },
      },
    ];
  }
  if (action !== 'return' || pile.status !== 'inUse') return [];
  if (pile.lent)
    return damageReasons.map((value, index) => ({
      index,
      label: translate(value === 'grinding' ? 'counter.repair' : returnReasons.label(value)),
      chosen: value === reason,
      // A lent tool needs no reason, so its key also takes one back.
      change: { reason: value === reason ? undefined : value },
    }));
  return returnChoices(asksWear).map((choice, index) => ({
    index,
    label: choiceText(choice, translate),
    chosen: isChoice(choice, line),
    change: choice,
  }));
}

/** Sets an option on a line, and on the earlier returns or parkings that have none yet. */
export function withOption(lines: readonly Line[], target: Line, index: number, asksWear: boolean): Line[] {
  const change = optionsOn(target, asksWear).find((option) => option.index === index)?.change;
  const isAlike = (line: Line) => line.action === target.action && line.pile.status === 'inUse';
  const follows = (line: Line) =>
    !line.pile.lent && !target.pile.lent && isAlike(line) && !line.reason && !line.storage;
  return lines.map((line) =>
    change && (line === target || follows(line)) ? { ...line, ...change, key: newKey() } : line,
  );
}

/** A return goes ahead of a take of the same product, so that it counts where a limit asks old for new. */
export function oldBeforeNew(lines: readonly Line[]): Line[] {
  const taken = lines.filter(({ action }) => action === 'take' || action === 'issue');
  const isOld = ({ action, pile }: Line) =>
    action === 'return' && taken.some((line) => line.pile.productId === pile.productId);
  return [...lines.filter(isOld), ...lines.filter((line) => !isOld(line))];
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
  { key, action, pile, quantity, reason, wear, storage, job, onTraveller }: Line,
  { person, machineId, orderId, into, way, receiver }: Booking,
  audits: boolean,
) {
  const { productId, placeId, condition, code } = pile;
  const options = { quiet: true, idempotencyKey: key };
  const purpose = job
    ? { stepId: job.stepId, machineId: job.machineId }
    : { machineId, orderId: job === null ? null : orderId };
  const taken = { userId: person.id, ...purpose, quantity, condition, codes: code ? [code] : null };
  const held = { userId: person.id, ...(code ? { code } : { productId, condition, quantity }) };
  const replacesBroken = wear === 'broken';
  const slotId = into.return?.id;
  const back = { slotId, overCounter: way !== 'usual' && !slotId, audit: audits && way !== 'waiting' };
  const calls = {
    take: () => submit(tools.take, { ...taken, replacesBroken, slotId: placeId ?? 0 }, options),
    issue: () => submit(tools.issue, { ...taken, replacesBroken, storeroomId: placeId ?? 0, productId }, options),
    takeAgain: () => submit(tools.takeAgain, { ...pileOf(pile), ...taken }, options),
    return: () => submit(tools.return, { ...held, ...back, reason, wear, orderId: onTraveller?.orderId }, options),
    park: () => submit(tools.park, { ...held, storage: storage ?? 'personal', slotId: into.park?.id }, options),
    handOver: () => submit(tools.handOver, { ...pileOf(pile, quantity), userId: receiver?.id ?? 0 }, options),
  };
  return calls[action]();
}
