// What the schedule knows of the factory. Nothing here changes while it runs.
import { formatDate } from '@shared/core/time';
import { withDescendants } from '@shared/core/tree';
import { daysLate } from '@shared/production/figures';
import { priorities, productionOrderStatus } from '@shared/production/flow';
import type { Scope } from '@server/core/auth/scope';
import type { Row } from '@server/core/db/schema';
import type { WorkCalendar } from '@server/plant/work-calendar';

export type Machine = Pick<Row<'machine'>, 'id' | 'name' | 'orgId' | 'model' | 'groupId' | 'enabled'>;

export type Plan = Row<'productionPlan'> & {
  /** It has done what was planned. */
  isMet: number;
  /** Set while someone has it on its machine: since when, and whether what they last said still holds. */
  run?: { since: number; holds: number };
  /** Those that are not voided, the earliest first. Read only for a plan that is not met. `time` is the time worked. */
  reports: readonly (Pick<Row<'outputReport'>, 'machineId' | 'endAt'> & { time: number })[];
};

export type Step = Row<'orderStep'> & {
  supplierName: string;
  /** Its own machines and its group's. Null if it names neither. */
  named: readonly number[] | null;
  /** The machines that have done it, for this part or else for any, the usual one first. */
  ranOn: readonly number[];
  lastRun: { seconds: number; orderCode: string } | null;
  plans: readonly Plan[];
  dispatches: readonly { pieces: number; sentAt: number; dueAt: number }[];
};

type OrderFacts =
  | 'id'
  | 'version'
  | 'code'
  | 'status'
  | 'workOrderId'
  | 'partId'
  | 'customer'
  | 'quantity'
  | 'rejected';

export type Order = Pick<Row<'productionOrder'>, OrderFacts | 'priority' | 'orgId' | 'originatorId'> & {
  /** Null only in the question of when something could be delivered. */
  dueDate: string | null;
  partName: string;
  steps: readonly Step[];
};

/** The id of an order that a preview is about and that is not stored yet. */
export const newOrderId = 0;

export interface Shop {
  now: number;
  timeZone: string;
  /** Every open order. */
  orders: readonly Order[];
  /** In the order of their ids. */
  machines: ReadonlyMap<number, Machine>;
  orgs: readonly { id: number; parentId: number | null }[];
  calendar: WorkCalendar;
}

export const isPaused = ({ status }: Order) => status === productionOrderStatus.paused;

export const hasPlans = ({ steps }: Order) => steps.some(({ plans }) => plans.length > 0);

const compareText = (a: string, b: string) => Number(a > b) - Number(a < b);
const age = ({ id }: Order) => (id === newOrderId ? Number.MAX_SAFE_INTEGER : id);

/** The most pressing first: by priority, then due date, then age. Paused orders come last. */
export const byRank = (a: Order, b: Order) =>
  Number(isPaused(a)) - Number(isPaused(b)) ||
  priorities.values.indexOf(a.priority) - priorities.values.indexOf(b.priority) ||
  compareText(a.dueDate ?? '9', b.dueDate ?? '9') ||
  age(a) - age(b);

/** What ends at midnight belongs to the day before. */
export const daysLateAt = ({ timeZone }: Shop, { dueDate }: Order, finishAt: number | null) =>
  dueDate === null || finishAt === null ? 0 : daysLate(dueDate, formatDate(finishAt - 1, timeZone));

const isAlike = (a: Machine, b: Machine | undefined) =>
  !!b && (a.groupId === null ? a.model !== '' && a.model === b.model : a.groupId === b.groupId);

/**
 * The machines that the schedule may give an operation to, in the order in which they win a tie. They are those that it
 * names; or else those that have done it, and others of their group or model; or else any. Of these it takes the ones in
 * the order's workshop, if there are any. `current` is the machine of its plan, which counts whoever owns it.
 */
export function machineChooser(shop: Shop, scope: Scope) {
  const inService = [...shop.machines.values()].filter(({ enabled }) => enabled);
  const offered = scope.isEverything ? inService : inService.filter((machine) => scope.covers(machine));
  const workshops = new Map(shop.orgs.map(({ id }) => [id, new Set(withDescendants(shop.orgs, id))]));

  function ableFor({ named, ranOn }: Step) {
    if (named) return offered.filter(({ id }) => named.includes(id));
    const usual = ranOn.map((id) => shop.machines.get(id));
    const known = offered.filter((machine) => usual.some((one) => one === machine || isAlike(machine, one)));
    return known.length > 0 ? known : offered;
  }

  return (order: Order, step: Step, current?: number) => {
    const own = shop.machines.get(current ?? 0);
    const able = [...(own?.enabled && (step.named?.includes(own.id) ?? true) ? [own] : []), ...ableFor(step)];
    const near = able.filter(({ orgId }) => workshops.get(order.orgId)?.has(orgId));
    const ids = new Set((near.length > 0 ? near : able).map(({ id }) => id));
    return [...new Set([current ?? 0, ...step.ranOn, ...ids])].filter((id) => ids.has(id));
  };
}
