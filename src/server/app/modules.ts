import { alarms } from '@server/alarms/module';
import { boards } from '@server/boards/module';
import { cabinetLink } from '@server/cabinet-link/module';
import { catalogue } from '@server/catalogue/module';
import { endpointsOf, type Module } from '@server/core/module';
import { progressEndpoint } from '@server/core/worker/progress';
import { crib } from '@server/crib/module';
import { plant } from '@server/plant/module';
import { production } from '@server/production/module';
import { stock } from '@server/stock/module';
import { editorsOf } from '@server/system/columns/endpoints';
import { system } from '@server/system/module';
import { tooling } from '@server/tooling/module';
import { healthEndpoint } from './health';
import { checklistEndpoint } from './month-checklist';

/** From the lowest layer to the highest, which is also the order in which their hooks run. */
const features = [system, alarms, plant, catalogue, stock, production, crib, tooling, cabinetLink, boards];

const app: Module = {
  endpoints: [healthEndpoint, progressEndpoint, checklistEndpoint, ...editorsOf(endpointsOf({ modules: features }))],
  menu: [
    { key: 'production', under: null, sort: 20, path: 'production', icon: 'build' },
    { key: 'crib', under: null, sort: 30, path: 'cutlerycabinet', icon: 'cabinet' },
    { key: 'stock', under: null, sort: 40, path: 'stock', icon: 'stock' },
    { key: 'tools', under: null, sort: 50, path: 'tools', icon: 'tool' },
    { key: 'reports', under: null, sort: 60, path: 'reports', icon: 'chart' },
    { key: 'catalogue', under: null, sort: 70, path: 'catalogue', icon: 'dict' },
    { key: 'kanban', under: null, sort: 80, path: 'kanban', icon: 'monitor' },
    { key: 'system', under: null, sort: 90, path: 'system', icon: 'system' },
    { key: 'monitor', under: null, sort: 100, path: 'monitor', icon: 'log' },
  ],
};

export const modules: readonly Module[] = [...features, app];
export const endpoints = endpointsOf({ modules });
