import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { byId, date, optionalText, orKept, rowId, text, version } from '../core/api/values';
import { priorities } from './flow';
import { pieces } from './quantities';

const { route } = contractsOf('productionOrder');

const common = { method: 'PUT', scope: 'organization', output: z.void() } as const;
const withReason = z.object({ id: rowId, reason: text(200) });

export const changeable = ['quantity', 'dueDate', 'priority', 'orgId'] as const;

/** What is left out stays as it is. */
export const orderChange = withReason.extend({
  version,
  quantity: orKept(pieces),
  dueDate: orKept(date),
  priority: orKept(priorities.schema),
  orgId: orKept(rowId),
});

export const orderActions = {
  /** The quantity goes down as far as the order's good parts, and its plans are cut to match. */
  change: route({
    ...common,
    method: 'POST',
    path: '/produce/prdOrder/:id/change',
    permission: 'production:order:change',
    input: orderChange,
  }),
  /** Stocking less than was ordered takes a reason. */
  finish: route({
    ...common,
    path: '/produce/prdOrder/finish',
    permission: 'production:order:finish',
    body: 'query',
    input: z.object({ id: rowId, reason: optionalText(200) }),
    /** The pieces that are left between two operations. */
    output: z.object({ unfinished: z.array(z.object({ after: z.string(), next: z.string(), pieces: z.int() })) }),
  }),
  reopen: route({
    ...common,
    path: '/produce/prdOrder/reopen',
    permission: 'production:order:reopen',
    input: withReason,
  }),
  pause: route({ ...common, path: '/produce/prdOrder/pause', permission: 'production:order:pause', input: withReason }),
  resume: route({ ...common, path: '/produce/prdOrder/resume', permission: 'production:order:resume', input: byId }),
  cancel: route({
    ...common,
    path: '/produce/prdOrder/cancel',
    permission: 'production:order:cancel',
    input: withReason,
  }),
  /** Its part request waits to be accepted again. */
  remove: route({
    ...common,
    method: 'DELETE',
    path: '/produce/prdOrder/delete/:id',
    permission: 'production:order:remove',
    input: byId,
  }),
};
