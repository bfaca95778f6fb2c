import type { Names } from '@shared/core/permissions';
import type { MergePart, Pair } from '@server/catalogue/merge';
import type { Reading } from '@server/core/context';
import type { Module } from '@server/core/module';
import { page } from '@server/system/declarations';
import { costByMonthEndpoints } from './cost/by-month';
import { costEndpoints } from './cost/cost';
import { dropCostNames, storeCostNames } from './cost/cost-names';
import { lifeLeftOf } from './due/life-left';
import { mergeInUsage, redateUsage, storeUsage } from './life/store';
import { toolListEndpoints } from './lists/endpoints';
import { mergeInLists } from './lists/tool-lines';
import { traceFinders } from './trace/find';
import { traceEndpoints } from './trace/trace';

const names = {
  permissions: {
    'cutter:cost': ['list', 'export'],
    'production:trace': ['view'],
  },
  topics: [],
} as const satisfies Names;

declare module '@shared/core/permissions' {
  interface ModuleNames {
    tooling: typeof names;
  }
}

async function planMerge(reading: Reading, pair: Pair): Promise<MergePart> {
  const lists = await mergeInLists(reading, pair);
  return {
    ...lists,
    async apply(work) {
      await lists.apply(work);
      await mergeInUsage(work, pair);
    },
  };
}

export const tooling: Module = {
  ...names,
  endpoints: [...costEndpoints, ...costByMonthEndpoints, ...toolListEndpoints, ...traceEndpoints],
  menu: [
    page('trace', ['production', 60], '/production/trace', 'production/trace/index', 'production:trace:view', {
      icon: 'trace',
    }),
    page('cost', ['costAndLife', 10], '/reports/cost', 'crib/cost/index', 'cutter:cost:list', { icon: 'money' }),
  ],
  grants: {
    supervisor: ['production:trace', 'cutter:cost'],
    planner: ['production:trace'],
    inspector: ['production:trace'],
    storekeeper: ['production:trace'],
  },
  tasks: [{ name: 'storeUsage', sort: 35, run: storeUsage, permission: 'cutter:cost:list', cron: '0 0/10 * * * ?' }],
  finders: traceFinders,
  hooks: { storeMonths: storeCostNames, dropMonth: dropCostNames, planMerge, redate: redateUsage, lifeLeftOf },
  references: [{ table: 'movement', column: 'orderId', to: 'productionOrder' }],
};
