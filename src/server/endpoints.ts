import { boardEndpoints } from './boards/endpoints';
import type { Endpoint } from './core/http/endpoint';
import { progressEndpoint } from './core/worker/progress';
import { cribEndpoints } from './crib/endpoints';
import { cabinetLinkEndpoints } from './devices/endpoints';
import { productionEndpoints } from './production/endpoints';
import { systemEndpoints } from './system/endpoints';
import { editorsOf } from './system/tables/endpoints';

const features = [
  ...systemEndpoints,
  ...cribEndpoints,
  ...cabinetLinkEndpoints,
  ...productionEndpoints,
  ...boardEndpoints,
];

export const endpoints: readonly Endpoint[] = [...features, ...editorsOf(features), progressEndpoint];
