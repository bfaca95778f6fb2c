// The lines of the planning dialog as they are being typed, and the times that they are offered.
import type { OrderSheet } from '@shared/production/plans';
import { hour, minute } from '@shared/core/time';
import { wallMs, wallText } from './wall-time';

type Step = OrderSheet['steps'][number];

export interface Draft {
  key: number;
  stepId: number;
  machineId?: number | null;
  operatorId?: number | null;
  quantity?: number | string;
  startAt?: string | null;
  endAt?: string | null;
  /** A time that the planner has set no longer follows the other lines. */
  ownStart?: boolean;
  ownEnd?: boolean;
}

const quarter = 15 * minute;
const withoutCycleTime = 8 * hour;

const roundedUp = (ms: number) => Math.ceil(ms / quarter) * quarter;

const lengthOf = ({ seconds }: Step, { quantity }: Draft) =>
  seconds > 0 ? Math.max(roundedUp((Number(quantity) || 0) * seconds * 1000), quarter) : withoutCycleTime;

/** Each operation starts when the one before has ended, and its lines run side by side. */
export function timed(sheet: OrderSheet, drafts: readonly Draft[]): Draft[] {
  let free = roundedUp(wallMs(sheet.now));
  return sheet.steps.flatMap((step) => {
    const lines = drafts
      .filter(({ stepId }) => stepId === step.id)
      .map((draft) => {
        const startAt = draft.ownStart ? draft.startAt : wallText(free);
        const end = wallMs(startAt) + lengthOf(step, draft);
        const follows = !draft.ownEnd && Number.isFinite(new Date(end).getTime());
        return { ...draft, startAt, endAt: follows ? wallText(end) : draft.endAt };
      });
    const ends = [step.plannedUntil, ...lines.map(({ endAt }) => endAt)].map(wallMs).filter(Number.isFinite);
    free = Math.max(free, ...ends);
    return lines;
  });
}

const nextKey = (drafts: readonly Draft[]) => Math.max(0, ...drafts.map(({ key }) => key)) + 1;

export const drafted = (drafts: readonly Draft[], step: Step) =>
  drafts.reduce((total, { stepId, quantity }) => total + (stepId === step.id ? Number(quantity) || 0 : 0), 0);

/** What the operation's plans do not cover: of the order, and of the pieces that have to be made again. */
export const unplanned = (sheet: OrderSheet, { planned, toRemake }: Step) =>
  Math.max(sheet.quantity - planned, 0) + toRemake;

/** One more line, for what is left of the operation. */
export function withLine(sheet: OrderSheet, drafts: readonly Draft[], step: Step): Draft[] {
  const left = unplanned(sheet, step) - drafted(drafts, step);
  return [...drafts, { key: nextKey(drafts), stepId: step.id, ...step.usual, quantity: left > 0 ? left : undefined }];
}

/** Half of a line goes to a new one, whose machine is still to be chosen. */
export function withSplit(drafts: readonly Draft[], line: Draft): Draft[] {
  const half = Math.floor(Number(line.quantity) / 2);
  const added = { ...line, key: nextKey(drafts), machineId: undefined, quantity: half };
  return drafts.flatMap((one) => (one === line ? [{ ...line, quantity: Number(line.quantity) - half }, added] : one));
}

export const firstDrafts = (sheet: OrderSheet) =>
  timed(
    sheet,
    sheet.steps
      .filter((step) => unplanned(sheet, step) > 0)
      .reduce<Draft[]>((drafts, step) => withLine(sheet, drafts, step), []),
  );

export const clash = (a: Draft, b: Draft) =>
  a !== b &&
  !!a.machineId &&
  a.machineId === b.machineId &&
  wallMs(a.startAt) < wallMs(b.endAt) &&
  wallMs(b.startAt) < wallMs(a.endAt);
