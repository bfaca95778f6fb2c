import { wallEndpoint } from './boards/wall';
import type { Endpoint } from './core/http/endpoint';
import { cribEndpoints } from './crib/endpoints';
import { systemEndpoints } from './system/endpoints';
import { editorsOf } from './system/tables/endpoints';

const features = [...systemEndpoints, ...cribEndpoints, wallEndpoint];

export const endpoints: readonly Endpoint[] = [...features, ...editorsOf(features)];
