import { bindingEndpoints } from './binding';
import { cabinetEndpoints } from './cabinets';
import { gridEndpoints } from './grid';
import { cabinetOptionEndpoints } from './options';
import { slotEndpoints } from './slots';

export const cabinetAreaEndpoints = [
  ...cabinetEndpoints,
  ...cabinetOptionEndpoints,
  ...slotEndpoints,
  ...gridEndpoints,
  ...bindingEndpoints,
];
