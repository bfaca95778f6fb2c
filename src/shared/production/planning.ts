import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { acrossRepeatedHour, byId, instant, rowId, rule, version } from '../core/api/values';
import { pieces } from './quantities';
import { timeBases } from './schedule';

const { route } = contractsOf('productionPlan');

/** A plan without an operator is open to the people of its machine's workshop. */
const slotInTime = {
  machineId: rowId,
  operatorId: rowId.nullish(),
  startAt: instant,
  endAt: instant,
  quantity: pieces,
};
const forwards = ({ startAt, endAt }: { startAt: number; endAt: number }) => startAt < endAt;
const backwards = rule('common.error.rangeBackwards', { field: 'endAt' });

/** Other plans that have the same machine at the same time. They warn, and never refuse. */
const overlaps = z.array(
  z.object({ planId: rowId, orderCode: z.string(), machineName: z.string(), startAt: instant, endAt: instant }),
);

export const planning = {
  /** Several plans at once, all or none. */
  add: route({
    method: 'POST',
    path: '/produce/prdPlan',
    permission: 'production:plan:add',
    scope: 'organization',
    log: 'add',
    input: z.object({
      orderId: rowId,
      plans: z
        .array(
          z
            .object({ stepId: rowId, ...slotInTime })
            .overwrite(acrossRepeatedHour)
            .refine(forwards, backwards),
        )
        .min(1)
        .max(100),
    }),
    output: z.object({ ids: z.array(rowId), overlaps }),
  }),
  /** Stores nothing. Fills in, line by line, what the lines leave open, in free working time and after the operation before. */
  times: route({
    method: 'POST',
    path: '/produce/prdPlan/times',
    internal: true,
    permission: 'production:plan:add',
    scope: 'organization',
    log: 'none',
    input: z.object({
      orderId: rowId,
      lines: z
        .array(
          z.object({
            stepId: rowId,
            quantity: pieces,
            machineId: rowId.nullish(),
            startAt: instant.nullish(),
            endAt: instant.nullish(),
          }),
        )
        .max(100),
    }),
    output: z.array(
      z.object({
        /** Null if nothing says which machine can do it, or the calendar has no time for it. */
        slot: z.object({ machineId: rowId.nullable(), startAt: instant, endAt: instant }).nullable(),
        basis: timeBases.schema,
        /** For one piece. */
        seconds: z.number(),
      }),
    ),
  }),
  /** An operator that is left out stays, and null takes them off the plan. */
  edit: route({
    method: 'PUT',
    path: '/produce/prdPlan',
    permission: 'production:plan:edit',
    scope: 'organization',
    input: z
      .object({ id: rowId, version, ...slotInTime })
      .overwrite(acrossRepeatedHour)
      .refine(forwards, backwards),
    output: z.object({ overlaps }),
  }),
  remove: route({
    method: 'DELETE',
    path: '/produce/prdPlan/:id',
    permission: 'production:plan:remove',
    scope: 'organization',
    input: byId,
    output: z.void(),
  }),
};

/** A machine that a plan was on until it was moved. A plan's moves are kept oldest first. */
export interface PlanMove {
  machineId: number;
  until: number;
}

/** Work belongs to the shift and the machine of its middle, so work that ends as a shift does stays in that shift. */
export const middleOf = ({ startAt, endAt }: { startAt: number; endAt: number }) => (startAt + endAt) / 2;

/** Whose `machineId` the plan had at that time: a move's, or else its own. */
export const placeAt = <Plan, Move extends PlanMove>(plan: Plan, moves: readonly Move[], instant: number) =>
  moves.find(({ until }) => instant < until) ?? plan;
