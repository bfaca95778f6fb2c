import { alarms } from '../features/alarms/module';
import { boards } from '../features/boards/module';
import { cabinetLink } from '../features/cabinet-link/module';
import { catalogue } from '../features/catalogue/module';
import { crib } from '../features/crib/module';
import { plant } from '../features/plant/module';
import { production } from '../features/production/module';
import { purchasing } from '../features/purchasing/module';
import { stock } from '../features/stock/module';
import { system } from '../features/system/module';
import { tooling } from '../features/tooling/module';
import { wireModules } from '../kit/module';

/** From the lowest layer to the highest, which is also the order in which their extensions show. */
export const modules = [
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
];

wireModules(modules);
