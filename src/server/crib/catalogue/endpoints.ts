import { brandEndpoints } from './brands';
import { categoryEndpoints } from './categories';
import { machineImportEndpoints } from './machine-import';
import { machineEndpoints } from './machines';
import { productImportEndpoints } from './product-import';
import { productEndpoints } from './products';
import { shiftEndpoints } from './shifts';

export const catalogueEndpoints = [
  ...brandEndpoints,
  ...categoryEndpoints,
  ...productEndpoints,
  ...productImportEndpoints,
  ...machineEndpoints,
  ...machineImportEndpoints,
  ...shiftEndpoints,
];
