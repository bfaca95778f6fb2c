import { bindingEndpoints } from './binding';
import { cabinetEndpoints } from './cabinets';
import { slotEndpoints } from './slots';

export const cabinetAreaEndpoints = [...cabinetEndpoints, ...slotEndpoints, ...bindingEndpoints];
