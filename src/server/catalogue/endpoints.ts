import { brandEndpoints } from './brands';
import { categoryEndpoints } from './categories';
import { machineImportEndpoints } from '@server/plant/machine-import';
import { machineEndpoints } from '@server/plant/machines';
import { productImportEndpoints } from './product-import';
import { productEndpoints } from './products';
import { shiftEndpoints } from '@server/plant/shifts';

export const catalogueEndpoints = [
  ...brandEndpoints,
  ...categoryEndpoints,
  ...productEndpoints,
  ...productImportEndpoints,
  ...machineEndpoints,
  ...machineImportEndpoints,
  ...shiftEndpoints,
];
