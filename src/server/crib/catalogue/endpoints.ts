import { brandEndpoints } from './brands';
import { categoryEndpoints } from './categories';
import { productEndpoints } from './products';

export const catalogueEndpoints = [...brandEndpoints, ...categoryEndpoints, ...productEndpoints];
