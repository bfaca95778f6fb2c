import type { Endpoint } from '@server/core/endpoint';
import { onlineEndpoints } from './online';
import { operationLogEndpoints } from './operations';
import { signInLogEndpoints } from './sign-ins';

export const logEndpoints: Endpoint[] = [...operationLogEndpoints, ...signInLogEndpoints, ...onlineEndpoints];
