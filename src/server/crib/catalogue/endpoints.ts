import { brandEndpoints } from './brands';
import { categoryEndpoints } from './categories';
import { machineEndpoints } from './machines';
import { productEndpoints } from './products';
import { shiftEndpoints } from './shifts';

export const catalogueEndpoints = [
  ...brandEndpoints,
  ...categoryEndpoints,
  ...productEndpoints,
  ...machineEndpoints,
  ...shiftEndpoints,
];
