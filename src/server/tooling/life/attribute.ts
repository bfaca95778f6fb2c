// Which operation a take was for. Leaving out the takes that name none would make every life look longer, so they are
// inferred here, for life alone: what they are charged to does not change.
import { hour } from '@shared/core/time';
import { distanceTo } from './lanes';

/** How long before some work its tools may have been fetched: on the evening before. */
export const reach = 16 * hour;
/** Typed times are rough. Work that is no further off than this, beyond the nearest, is as likely. */
const margin = hour;

export interface Take {
  productId: number;
  holderId: number | null;
  at: number;
  orderId: number | null;
  machineId: number | null;
  /** That of the order's step that it is charged to. */
  operationId: number | null;
  /** A person has assigned it since, which settles it. */
  isAssigned: number;
}

/** An output report. */
export interface Worked {
  operationId: number;
  orderId: number;
  machineId: number;
  operatorId: number;
  startAt: number;
  endAt: number;
}

/** `seen`: the operation has no list, but takes of the product are charged to it. `no`: its list lacks the product. */
export type Use = 'listed' | 'seen' | 'unknown' | 'no';

export interface Evidence {
  /** All the factory's work within reach of the take, and any more. */
  worked: readonly Worked[];
  /** An order's operations, with the machines of their plans. */
  planned: (orderId: number) => readonly { operationId: number; machineId: number | null }[];
  useOf: (operationId: number, productId: number) => Use;
  /** The tools that one piece is expected to use up, if the list says. */
  appetite: (operationId: number, productId: number) => number | undefined;
}

interface Attribution {
  operationId: number;
  machineId: number | null;
  share: number | null;
  inferred: number;
}

type Candidate = Pick<Attribution, 'operationId' | 'machineId'>;

const firstWithAny = <Item>(...choices: (readonly Item[])[]) => choices.find((items) => items.length > 0) ?? [];

function nearest(worked: readonly Worked[], at: number) {
  const least = Math.min(...worked.map((work) => distanceTo(work, at)));
  return worked
    .filter((work) => distanceTo(work, at) <= least + margin)
    .sort((a, b) => distanceTo(a, at) - distanceTo(b, at));
}

/** Among several, by how fast their lists say that they use the product up, or else evenly. */
function shared(take: Take, candidates: readonly Candidate[], { appetite }: Evidence): Attribution[] {
  const lanes = Map.groupBy(candidates, ({ operationId, machineId }) => `${operationId} ${machineId}`);
  const each = [...lanes.values()].map(([first]) => first as Candidate);
  const appetites = each.map(({ operationId }) => appetite(operationId, take.productId) ?? 0);
  const weights = appetites.includes(0) ? each.map(() => 1) : appetites;
  const whole = weights.reduce((sum, weight) => sum + weight, 0);
  return each.map(({ operationId, machineId }, index) => ({
    operationId,
    machineId,
    share: each.length > 1 ? Math.round(((weights[index] ?? 0) / whole) * 1000) / 1000 : null,
    inferred: 1,
  }));
}

export function attribute(take: Take, evidence: Evidence): Attribution[] {
  const { productId, holderId, at, orderId, machineId, operationId } = take;
  const having = <One extends Candidate>(candidates: readonly One[], ...uses: Use[]) =>
    candidates.filter((one) => uses.includes(evidence.useOf(one.operationId, productId)));
  const near = evidence.worked.filter((work) => distanceTo(work, at) <= reach);
  const own = near.filter((work) => work.operatorId === holderId);

  if (operationId !== null) {
    // Someone on three machines is charged for the job that began last, whichever of them the tool is for.
    const isSuspect = !take.isAssigned && evidence.useOf(operationId, productId) === 'no';
    const likelier = isSuspect ? nearest(having(own, 'listed'), at) : [];
    return likelier.length > 0
      ? shared(take, likelier, evidence)
      : [{ operationId, machineId, share: null, inferred: 0 }];
  }

  if (orderId !== null) {
    const all = evidence.planned(orderId);
    const there = firstWithAny(
      all.filter((plan) => plan.machineId === machineId),
      all,
    );
    const fitting = firstWithAny(having(there, 'listed', 'seen'), having(there, 'unknown'), there);
    const ids = new Set(fitting.map((plan) => plan.operationId));
    const [only] = ids;
    if (only !== undefined && ids.size === 1) {
      const inferred = Number(there.some((plan) => plan.operationId !== only));
      return [{ operationId: only, machineId, share: null, inferred }];
    }
    const ofOrder = near.filter((work) => work.orderId === orderId && ids.has(work.operationId));
    const takers = ofOrder.filter((work) => work.operatorId === holderId);
    return shared(take, nearest(firstWithAny(takers, ofOrder), at), evidence);
  }

  // The machine that it names says more than who fetched it. Without either, a colleague's list may still have it.
  const close = machineId === null ? own : near.filter((work) => work.machineId === machineId);
  const others = machineId === null ? having(near, 'listed') : [];
  const likely = firstWithAny(having(close, 'listed', 'seen'), having(close, 'unknown'), others);
  return shared(take, nearest(likely, at), evidence);
}
