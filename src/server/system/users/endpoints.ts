import type { Endpoint } from '@server/core/http/endpoint';
import { changePasswordEndpoint } from './change-password';
import { profileEndpoints } from './profile';

export const userEndpoints: Endpoint[] = [...profileEndpoints, changePasswordEndpoint];
