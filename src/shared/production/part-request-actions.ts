import * as z from 'zod';
import { contractsOf } from '../core/api/contracts';
import { importOf } from '../core/api/imports';
import { maxPageSize } from '../core/api/list';
import { byId, date, optionalId, optionalText, rowId, text, version } from '../core/api/values';
import { priorities } from './flow';
import { pieces } from './quantities';

const { route } = contractsOf('productionWorkOrder');

const form = z.object({
  partId: rowId,
  customer: optionalText(100),
  customerReference: optionalText(50),
  quantity: pieces,
  dueDate: date,
  priority: priorities.schema.default('normal'),
  /** Who is to make it. By default the caller's organization. */
  orgId: optionalId,
  note: optionalText(200),
});

const base = '/produce/workOrder';
const step = { method: 'POST', scope: 'organization', input: byId, output: z.void() } as const;
const numbered = z.object({ id: rowId, code: z.string() });

/** Also accepts what is raised, in the same transaction. That takes `workorder:wait:accept`, within its data scope. */
const accept = z.boolean().default(false);

export const partRequestActions = {
  add: route({
    ...step,
    path: base,
    permission: 'workorder:workorder:add',
    log: 'add',
    input: form.extend({ accept }),
    /** `order` is the production order, if it was accepted. */
    output: numbered.extend({ order: numbered.optional() }),
  }),
  edit: route({
    ...step,
    method: 'PUT',
    path: base,
    permission: 'workorder:workorder:edit',
    input: form.extend({ id: rowId, version }),
  }),
  /** Answers with the production order. With `version`, a part request that was edited meanwhile is refused. */
  accept: route({
    ...step,
    path: `${base}/:id/accept`,
    permission: 'workorder:wait:accept',
    input: byId.extend({ version }),
    output: numbered,
  }),
  /** All or none. */
  acceptAll: route({
    ...step,
    path: `${base}/accept`,
    permission: 'workorder:wait:accept',
    input: z.object({ workOrders: z.array(byId.extend({ version })).min(1).max(maxPageSize) }),
    output: z.array(numbered),
  }),
  sendBack: route({
    ...step,
    path: `${base}/:id/sendBack`,
    permission: 'workorder:wait:sendBack',
    input: byId.extend({ version, reason: text(200) }),
  }),
  resubmit: route({ ...step, path: `${base}/:id/resubmit`, permission: 'workorder:workorder:resubmit' }),
  withdraw: route({ ...step, path: `${base}/:id/withdraw`, permission: 'workorder:workorder:withdraw' }),
};

export const partRequestImport = importOf('productionWorkOrder', {
  path: `${base}/import`,
  permission: 'workorder:workorder:import',
  scope: 'organization',
  input: { accept },
});
