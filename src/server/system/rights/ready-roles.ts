import type { KeysUnder } from '@shared/core/i18n/messages';
import type { Permission, Subject } from '@shared/core/permissions';

/** A subject by itself stands for all its actions. */
type Grant = Permission | Subject;

export type ReadyRole = KeysUnder<'role.ready'>;

/** Carrying out a cabinet work order that one has been given. */
const doingOrders = [
  'cutter:workOrder:list',
  'cutter:workOrder:accept',
  'cutter:workOrder:start',
  'cutter:workOrder:perform',
  'cutter:workOrder:finish',
  'cutter:workOrder:flag',
] as const;

const runningTheCrib = [
  'cutter:alarm',
  'cutter:board',
  'cutter:brand',
  'cutter:category',
  'cutter:count',
  'cutter:counter',
  'cutter:dashboard',
  'cutter:discrepancy',
  'cutter:holding',
  'cutter:inventory',
  'cutter:plan',
  'cutter:product',
  'cutter:purchase',
  'cutter:record',
  'cutter:refill',
  'cutter:regrind',
  'cutter:returns',
  'cutter:scrap',
  'cutter:slot',
  'cutter:stock',
  'cutter:storage',
  'cutter:stores',
  'cutter:tool',
  'cutter:workOrder',
  'kanban:wall:view',
] as const;

/** Whoever has a part in production can see how its orders stand. */
const followingProduction = ['kanban:board', 'production:order:list', 'production:overview'] as const;

const planningProduction = [
  ...followingProduction,
  'production:goods:list',
  'production:goods:export',
  'production:order',
  'production:output:list',
  'production:output:export',
  'production:part',
  'production:plan',
  'production:trace',
  'workorder:wait',
  'workorder:workorder',
] as const;

/** The roles that a new factory starts with. The administrator's needs no list: it holds everything. */
export const readyRoles: Record<ReadyRole, readonly Grant[]> = {
  admin: [],
  supervisor: [
    ...planningProduction,
    'kanban:wall',
    'production:addQuality:list',
    'production:addQuality:export',
    'production:addQuality:reworked',
    'production:addStock:list',
    'production:addStock:export',
    'production:goods:hold',
    'production:goods:unhold',
    'production:output',
    ...runningTheCrib,
    'cutter:approval',
    'cutter:cabinet',
    'cutter:cabinetEvent',
    'cutter:cost',
    'cutter:delivery',
    'cutter:machine',
    'cutter:movement',
    'cutter:recipient',
    'cutter:shift',
    'cutter:statement',
    'cutter:storeroom',
    'system:device',
    'system:dept:list',
    'system:dept:query',
    'system:user:list',
    'system:user:query',
  ],
  attendant: [
    ...runningTheCrib,
    'cutter:approval:list',
    'cutter:approval:export',
    'cutter:approval:audit',
    'cutter:cabinet:list',
    'cutter:cabinet:query',
    'cutter:movement:list',
    'cutter:movement:export',
    'cutter:movement:backdate',
  ],
  operator: [
    'production:output:list',
    'production:output:report',
    'production:overview',
    'production:plan:list',
    ...doingOrders,
    'cutter:counter',
    'cutter:slot:list',
    'cutter:tool:take',
    'cutter:tool:return',
    'cutter:tool:park',
    'cutter:tool:takeAgain',
    'cutter:tool:reportWrong',
    'cutter:tool:lose',
    'kanban:wall:view',
  ],
  planner: [
    ...planningProduction,
    'cutter:board',
    'cutter:machine',
    'cutter:product:list',
    'cutter:product:query',
    'cutter:shift',
    'kanban:wall:view',
  ],
  inspector: [
    ...followingProduction,
    'kanban:wall:view',
    'production:addQuality',
    'production:goods:list',
    'production:goods:hold',
    'production:goods:unhold',
    'production:trace',
  ],
  storekeeper: [
    ...followingProduction,
    'production:addStock',
    'production:goods:list',
    'production:goods:export',
    'production:goods:ship',
    'production:goods:void',
    'production:trace',
    ...doingOrders,
    'cutter:alarm:list',
    'cutter:alarm:handle',
    'cutter:count',
    'cutter:inventory',
    'cutter:movement:list',
    'cutter:movement:export',
    'cutter:movement:backdate',
    'cutter:plan',
    'cutter:product:list',
    'cutter:product:query',
    'cutter:purchase',
    'cutter:refill',
    'cutter:regrind',
    'cutter:slot:list',
    'cutter:statement',
    'cutter:storeroom',
    'cutter:stores',
    'cutter:tool:load',
    // The refill proposal becomes an order.
    'cutter:workOrder:add',
    'cutter:workOrder:cancel',
    'kanban:wall:view',
  ],
};

export const rolesGranting = (permission: string) =>
  Object.entries(readyRoles)
    .filter(([, grants]) => grants.some((grant) => grant === permission || permission.startsWith(`${grant}:`)))
    .map(([key]) => key);
