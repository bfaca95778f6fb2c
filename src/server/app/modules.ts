import { alarms } from '@server/alarms/module';
import { boards } from '@server/boards/module';
import { cabinetLink } from '@server/cabinet-link/module';
import { catalogue } from '@server/catalogue/module';
import { endpointsOf, type Module } from '@server/core/module';
import { progressEndpoint } from '@server/core/worker/progress';
import { crib } from '@server/crib/module';
import { plant } from '@server/plant/module';
import { production } from '@server/production/module';
import { purchasing } from '@server/purchasing/module';
import { stock } from '@server/stock/module';
import { editorsOf } from '@server/system/columns/endpoints';
import { system } from '@server/system/module';
import { terminal } from '@server/terminal/module';
import { tooling } from '@server/tooling/module';
import { tryThisEndpoint } from './demo/try-this';
import { healthEndpoint } from './health';
import { checklistEndpoint } from './month-checklist';
import { directories } from './menu';

/** From the lowest layer to the highest, which is also the order in which their hooks run. */
const features = [
  system,
  alarms,
  plant,
  catalogue,
  stock,
  production,
  crib,
  tooling,
  purchasing,
  cabinetLink,
  boards,
  terminal,
];

const app: Module = {
  endpoints: [
    healthEndpoint,
    progressEndpoint,
    checklistEndpoint,
    tryThisEndpoint,
    ...editorsOf(endpointsOf({ modules: features })),
  ],
  menu: directories,
};

export const modules: readonly Module[] = [...features, app];
export const endpoints = endpointsOf({ modules });
