import type { Endpoint } from '@server/core/endpoint';
import { jobLogEndpoints } from './job-log';
import { jobResourceEndpoints } from './jobs';

export const jobEndpoints: Endpoint[] = [...jobResourceEndpoints, ...jobLogEndpoints];
