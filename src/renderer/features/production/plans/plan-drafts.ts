// The lines of the planning dialog as they are being typed, and the times that they are offered.
import type { Received } from '@shared/core/api/route';
import type { planning } from '@shared/production/planning';
import type { OrderSheet } from '@shared/production/plans';
import { pieces } from '@shared/production/quantities';
import { wallMs } from './wall-time';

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
  /** Where the offered length comes from. */
  pace?: Omit<Offer, 'slot'>;
}

type Offer = Received<typeof planning.times>[number];

const hasQuantity = (draft: Draft): draft is Draft & { quantity: number } => pieces.safeParse(draft.quantity).success;

/** What the server is asked for times. */
export const questionOf = (sheet: OrderSheet, drafts: readonly Draft[]) => ({
  orderId: sheet.id,
  lines: drafts.filter(hasQuantity).map(({ stepId, quantity, machineId, startAt, endAt, ownStart, ownEnd }) => ({
    stepId,
    quantity,
    machineId,
    startAt: ownStart && Number.isFinite(wallMs(startAt)) ? startAt : null,
    endAt: ownEnd && Number.isFinite(wallMs(endAt)) ? endAt : null,
  })),
});

/** The drafts with the answer to `questionOf` them. A line that gets its usual machine gets its usual operator too. */
export function withOffers(sheet: OrderSheet, drafts: readonly Draft[], offers: readonly Offer[]): Draft[] {
  const asked: Draft[] = drafts.filter(hasQuantity);
  return drafts.map((draft) => {
    const offer = offers[asked.indexOf(draft)];
    if (!offer) return draft;
    const { slot, ...pace } = offer;
    const usual = sheet.steps.find(({ id }) => id === draft.stepId)?.usual;
    const getsUsual = !draft.machineId && !!slot && slot.machineId === usual?.machineId;
    return {
      ...draft,
      pace,
      machineId: draft.machineId ?? slot?.machineId,
      operatorId: draft.operatorId ?? (getsUsual ? usual.operatorId : null),
      startAt: draft.ownStart ? draft.startAt : slot?.startAt,
      endAt: draft.ownEnd ? draft.endAt : slot?.endAt,
    };
  });
}

const nextKey = (drafts: readonly Draft[]) => Math.max(0, ...drafts.map(({ key }) => key)) + 1;

export const drafted = (drafts: readonly Draft[], step: Step) =>
  drafts.reduce((total, { stepId, quantity }) => total + (stepId === step.id ? Number(quantity) || 0 : 0), 0);

/** One more line, for what is left of the operation. */
export function withLine(drafts: readonly Draft[], step: Step): Draft[] {
  const left = step.unplanned - drafted(drafts, step);
  return [...drafts, { key: nextKey(drafts), stepId: step.id, quantity: left > 0 ? left : undefined }];
}

/** Half of a line goes to a new one, whose machine is still to be chosen. */
export function withSplit(drafts: readonly Draft[], line: Draft): Draft[] {
  const half = Math.floor(Number(line.quantity) / 2);
  const added: Draft = { key: nextKey(drafts), stepId: line.stepId, quantity: half };
  return drafts.flatMap((one) => (one === line ? [{ ...line, quantity: Number(line.quantity) - half }, added] : one));
}

export const firstDrafts = (sheet: OrderSheet) =>
  sheet.steps.filter(({ unplanned }) => unplanned > 0).reduce<Draft[]>(withLine, []);

export const clash = (a: Draft, b: Draft) =>
  a !== b &&
  !!a.machineId &&
  a.machineId === b.machineId &&
  wallMs(a.startAt) < wallMs(b.endAt) &&
  wallMs(b.startAt) < wallMs(a.endAt);
