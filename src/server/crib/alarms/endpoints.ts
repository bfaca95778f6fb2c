import type { Endpoint } from '@server/core/http/endpoint';

export const alarmEndpoints: Endpoint[] = [];
