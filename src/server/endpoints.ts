import { wallEndpoint } from './boards/wall';
import type { Endpoint } from './core/http/endpoint';
import { cribEndpoints } from './crib/endpoints';
import { systemEndpoints } from './system/endpoints';

export const endpoints: readonly Endpoint[] = [...systemEndpoints, ...cribEndpoints, wallEndpoint];
