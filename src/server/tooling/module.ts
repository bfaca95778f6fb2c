import type { Names } from '@shared/core/permissions';
import type { MergePart, Pair } from '@server/catalogue/merge';
import type { Reading } from '@server/core/context';
import type { Module } from '@server/core/module';
import { page } from '@server/system/declarations';
import { chargeEndpoints } from './charges/endpoints';
import { listFitOf } from './charges/list-fit';
import { lostAssignments } from './charges/restore';
import { costByMonthEndpoints } from './cost/by-month';
import { comparisonEndpoints } from './cost/comparison/endpoints';
import { costEndpoints } from './cost/cost';
import { dropCostNames, storeCostNames } from './cost/cost-names';
import { reviewBreakages } from './due/breakage';
import { dueEndpoints } from './due/due-list';
import { reviewLives } from './due/falls';
import { followWear, mergeWearAlarms } from './due/hooks';
import { dropListRates, storeListRates } from './cost/list-rates';
import { anyOrders, pieceCostEndpoints } from './cost/per-piece';
import { lifeLeftOf } from './due/life-left';
import { counterEndpoints } from './kits/at-counter';
import { dueBackEndpoints } from './kits/due-back';
import { startingEndpoints } from './kits/starting';
import { lifeEndpoints } from './life/endpoints';
import { mergeInUsage, redateUsage, storeUsage } from './life/store';
import { checkLimits } from './limits/check';
import { anyLimitEvent, logEndpoints } from './limits/log';
import { overrideEndpoint } from './limits/overrides';
import { lostLimits } from './limits/restore';
import { addReadyAllowance, mergeInLimits, ruleEndpoints } from './limits/rules';
import { trialEndpoint } from './limits/trial';
import { listImportEndpoints } from './list-import/import-lists';
import { anyParts, listEndpoints } from './lists/list-rows';
import { lostToolLists } from './lists/restore';
import { setupSheetEndpoints } from './lists/setup-sheet';
import { copyToolLines, listedProducts, mergeInLists } from './lists/tool-lines';
import { endShortages, noteArrival, sweepShortages } from './need/alarm';
import { needEndpoints } from './need/endpoints';
import { anyToolList, toolWaits } from './need/need';
import { shortageEndpoints } from './need/shortages';
import { proposalEndpoints } from './proposal/proposal';
import { traceFinders } from './trace/find';
import { traceEndpoints } from './trace/trace';

const names = {
  permissions: {
    'cutter:cost': ['list', 'export', 'reassign'],
    'cutter:due': ['list', 'export'],
    'cutter:kit': ['list', 'export'],
    'cutter:shortage': ['list', 'export'],
    'cutter:toolList': ['list', 'export', 'edit', 'import'],
    'cutter:limit': ['list', 'query', 'add', 'edit', 'remove', 'export', 'override'],
    'cutter:limitLog': ['list', 'export'],
    'production:trace': ['view'],
  },
  topics: ['limit', 'limitLog'],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    tooling: typeof names;
  }
}

async function planMerge(reading: Reading, pair: Pair): Promise<MergePart> {
  const lists = await mergeInLists(reading, pair);
  const limits = await mergeInLimits(reading, pair);
  return {
    moves: { ...lists.moves, ...limits.moves },
    async apply(work) {
      await lists.apply(work);
      await limits.apply(work);
      await mergeInUsage(work, pair);
      await mergeWearAlarms(work, pair);
    },
  };
}

export const tooling: Module = {
  ...names,
  endpoints: [
    ...chargeEndpoints,
    ...costEndpoints,
    ...costByMonthEndpoints,
    ...pieceCostEndpoints,
    ...comparisonEndpoints,
    ...ruleEndpoints,
    trialEndpoint,
    overrideEndpoint,
    ...logEndpoints,
    ...dueEndpoints,
    ...dueBackEndpoints,
    ...counterEndpoints,
    ...startingEndpoints,
    ...lifeEndpoints,
    ...listEndpoints,
    ...listImportEndpoints,
    ...needEndpoints,
    ...shortageEndpoints,
    ...proposalEndpoints,
    ...setupSheetEndpoints,
    ...traceEndpoints,
  ],
  menu: [
    page('toolsDue', ['atCounter', 30], '/cutlerycabinet/due', 'crib/due/index', 'cutter:due:list', {
      listedIf: anyToolList,
    }),
    page('toolLife', ['costAndLife', 30], '/reports/cost/life', 'tooling/life/index', 'cutter:cost:list', {
      listedIf: anyOrders,
    }),
    page('toolLists', ['partRange', 20], '/catalogue/toolLists', 'tooling/lists/index', 'cutter:toolList:list', {
      listedIf: anyParts,
    }),
    page('jobsStarting', ['atCounter', 20], '/cutlerycabinet/kits', 'tooling/kits/index', 'cutter:kit:list', {
      listedIf: anyToolList,
    }),
    page('toolsDueBack', ['atCounter', 40], '/cutlerycabinet/dueBack', 'tooling/dueBack/index', 'cutter:kit:list', {
      listedIf: anyToolList,
    }),
    page('toolShortages', ['buying', 20], '/stock/shortages', 'tooling/shortages/index', 'cutter:shortage:list', {
      listedIf: anyToolList,
    }),
    page('limits', ['approving', 20], '/cutlerycabinet/limits', 'tooling/limits/index', 'cutter:limit:list'),
    page('limitLog', ['approving', 30], '/cutlerycabinet/limitLog', 'tooling/limitLog/index', 'cutter:limitLog:list', {
      listedIf: anyLimitEvent,
    }),
    page('trace', ['production', 60], '/production/trace', 'production/trace/index', 'production:trace:view', {
      icon: 'trace',
    }),
    page('cost', ['costAndLife', 10], '/reports/cost', 'crib/cost/index', 'cutter:cost:list'),
    page('pieceCost', ['costAndLife', 20], '/reports/cost/perPiece', 'tooling/pieceCost/index', 'cutter:cost:list', {
      listedIf: anyOrders,
    }),
    page('comparison', ['costAndLife', 40], '/reports/cost/compare', 'tooling/comparison/index', 'cutter:cost:list', {
      listedIf: anyOrders,
    }),
    page('unassigned', ['costAndLife', 90], '/reports/cost/unassigned', 'tooling/charges/index', 'cutter:cost:list', {
      listedIf: anyOrders,
    }),
  ],
  grants: {
    supervisor: [
      'cutter:due',
      'cutter:kit',
      'cutter:shortage',
      'cutter:toolList',
      'production:trace',
      'cutter:cost',
      'cutter:limit',
      'cutter:limitLog',
    ],
    operator: ['cutter:due:list'],
    attendant: ['cutter:due', 'cutter:kit', 'cutter:shortage', 'cutter:toolList'],
    planner: ['cutter:toolList', 'production:trace'],
    inspector: ['production:trace'],
    storekeeper: ['cutter:shortage', 'production:trace'],
  },
  tasks: [{ name: 'storeUsage', sort: 35, run: storeUsage, permission: 'cutter:cost:list', cron: '0 0/10 * * * ?' }],
  alarmReviews: [sweepShortages, reviewBreakages, reviewLives],
  finders: traceFinders,
  hooks: {
    afterIssue: checkLimits,
    async beforeCommit(work, topics) {
      await addReadyAllowance(work, topics);
      await endShortages(work, topics);
    },
    listFitOf,
    async storeMonths(tx, months) {
      await storeCostNames(tx, months);
      await storeListRates(tx, months);
    },
    async dropMonth(tx, monthId) {
      await dropCostNames(tx, monthId);
      await dropListRates(tx, monthId);
    },
    planMerge,
    redate: redateUsage,
    lifeLeftOf,
    async afterBook(work, booked) {
      noteArrival(work, booked);
      await followWear(work, booked);
    },
    toolWaits,
    afterCopyOperation: copyToolLines,
  },
  inheritedGrants: { 'cutter:toolList': 'production:part' },
  pairedGrants: { worker: ['cutter:due:list'] },
  restore: { sort: 70, records: [lostToolLists, lostLimits], bookings: [lostAssignments] },
  references: [listedProducts, { table: 'movement', column: 'orderId', to: 'productionOrder' }],
};
