import { bindingEndpoints } from './binding';
import { bindingImportEndpoints } from './binding-import';
import { cabinetEndpoints } from './cabinets';
import { gridEndpoints } from './grid';
import { cabinetOptionEndpoints } from './options';
import { slotEndpoints } from '../fills/slots';

export const cabinetAreaEndpoints = [
  ...cabinetEndpoints,
  ...cabinetOptionEndpoints,
  ...slotEndpoints,
  ...gridEndpoints,
  ...bindingEndpoints,
  ...bindingImportEndpoints,
];
